package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.host.Privileged;
import dev.unstack.regvm.runtime.CallStack;
import dev.unstack.regvm.runtime.Engine;
import dev.unstack.regvm.runtime.Frame;
import dev.unstack.regvm.runtime.GuestClass;
import dev.unstack.regvm.runtime.GuestMethod;
import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.Signal;
import dev.unstack.regvm.runtime.Slots;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;

/** Translates each method to register code at its first call, and interprets that. It may serve many VMs. */
public class RegisterEngine implements Engine {
    private final TranslationOptions options;

    public RegisterEngine(TranslationOptions options) {
        this.options = options;
    }

    @Override
    public RegisterMethod prepare(GuestMethod method) {
        return new RegisterMethod(method, translatorFor(method.owner()).translate(method.info()));
    }

    /** Each class loader has a translator of its own, since each gives names their own meaning. */
    public final Translator translatorFor(GuestClass owner) {
        ClassLoader loader = owner.type().getClassLoader();
        Translator known = Privileged.attachmentOf(loader, Translator.class);
        return known != null
                ? known
                : Privileged.attach(loader, Translator.class, new Translator(options, owner.namespace()));
    }

    @Override
    public final Signal run(CallStack stack) {
        return RegisterLoop.run(stack);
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
