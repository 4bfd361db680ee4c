package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.execute.Slots;
import dev.unstack.regvm.execute.StartUp;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.lift.Lifter;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.machine.RegisterMachine;

/** Translates each method to register code at its first call, and interprets that. It may serve many VMs. */
public class RegisterEngine implements Engine {
    private final TranslationOptions options;

    private final RegisterMachine machine;

    public RegisterEngine(TranslationOptions options) {
        this(Machine.REGISTER, options);
    }

    public RegisterEngine(RegisterMachine machine, TranslationOptions options) {
        this.machine = machine;
        this.options = options;
    }

    @Override
    public RegisterMethod prepare(GuestMethod method) {
        return new RegisterMethod(method, translate(method));
    }

    /** The register code that this engine would run for a method. */
    public final RegisterCode translate(GuestMethod method) {
        Translator translator = translatorFor(method.owner());
        MethodInfo info = method.info();
        // An adapter is not counted, so nothing may be inlined into it.
        boolean skipsPasses = mayBeStopped(method) || method.owner().isAdapter();
        return skipsPasses ? translator.generate(Lifter.liftStoppable(info)) : translator.translate(info);
    }

    /** Passes and compiled code take it that only an instruction throws, so neither may touch such a method. */
    protected static boolean mayBeStopped(GuestMethod method) {
        return method.owner().context.methodArea().mayStopThreadsIn(method.owner());
    }

    /** Each class loader has a translator of its own, since each gives names their own meaning. */
    public final Translator translatorFor(GuestClass owner) {
        Namespace names = owner.namespace();
        synchronized (names) {
            if (names.attachment instanceof Translator known) {
                return known;
            }
            Translator made = new Translator(options, names).forMachine(machine);
            names.attachment = made;
            return made;
        }
    }

    @Override
    public final Signal run(CallStack stack) {
        return runLoop(stack);
    }

    static Signal runLoop(CallStack stack) {
        return StartUp.isUnderWay() ? SearchingRegisterLoop.run(stack) : FusedRegisterLoop.run(stack);
    }

    @Override
    public final Signal step(Frame frame) throws Throwable {
        return new GeneralStep(frame).run();
    }

    @Override
    public final void explainFailure(Frame frame) {
        new GeneralStep(frame).explainFailure();
    }

    @Override
    public final void receiveResult(Frame frame) {
        Operation call = frame.at;
        if (call.call.returnsReference) {
            Slots.setReference(frame.references, call.a, Slots.reference(frame.callee.references, 0));
        } else {
            Slots.set(frame.primitives, call.a, Slots.get(frame.callee.primitives, 0));
        }
        frame.at = call.next;
    }
}
