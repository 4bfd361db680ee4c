package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MethodRef;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A guest constructor that is paused while its {@link ShellConstructor shell} makes the delegating call. */
final class Construction {
    private final GuestMethod method;
    private final Object standIn;
    private final long[] primitives;
    private final Object[] references;
    private final Operation call;
    private final int stackPointer;

    private Construction(GuestMethod method, Object standIn, Frame frame) {
        this.method = method;
        this.standIn = standIn;
        this.call = frame.at;
        this.primitives = Arrays.copyOf(frame.primitives, call.code.frameSize);
        this.references = Arrays.copyOf(frame.references, call.code.frameSize);
        this.stackPointer = frame.stackPointer;
    }

    /** Runs a constructor up to its delegating call. The frame holds the arguments, and gets the paused state. */
    static void begin(GuestMethod method, ShellConstructor plan, Frame frame) throws Throwable {
        Object standIn = standInFor(method, plan, frame.stack);
        frame.references[0] = standIn;
        RuntimeMethod delegate = Interpreter.runToDelegation(method, frame);

        List<FieldInfo> fields = plan.earlyFields();
        Type[] parameters = Type.getArgumentTypes(delegate.descriptor());
        Object[] paused = new Object[ShellConstructor.FIRST_VALUE + fields.size() + parameters.length];
        paused[0] = new Construction(method, standIn, frame);
        var ref = new MethodRef(delegate.owner().name(), delegate.name(), delegate.descriptor(), false);
        paused[ShellConstructor.CALL_NUMBER] = (long) plan.calls().indexOf(ref);
        int index = ShellConstructor.FIRST_VALUE;
        for (FieldInfo info : fields) {
            RuntimeField field = method.owner().field(info);
            paused[index++] = field.isReference() ? field.getReference(standIn) : (Object) field.getBits(standIn);
        }
        Frame arguments = frame.calleeWith(0);
        int slot = 1;
        for (Type parameter : parameters) {
            paused[index++] =
                    Descriptors.isReference(parameter) ? arguments.references[slot] : arguments.primitives[slot];
            slot += parameter.getSize();
        }
        if (delegate instanceof GuestMethod next && ShellConstructor.isNeededFor(next.info())) {
            frame.stack.handedOn = new HandedOn(next, standIn, frame.stack.handedOn);
        }
        frame.references[0] = paused;
    }

    /** A stand-in on its way to the next constructor. Linking that call can run others in between. */
    private record HandedOn(
            GuestMethod to, Object standIn, @Nullable Object earlier) {}

    /** The constructors of one object share a stand-in, so that each finds the fields as the one before left them. */
    private static Object standInFor(GuestMethod method, ShellConstructor plan, CallStack stack)
            throws InstantiationException {
        GuestClass owner = method.owner();
        if (stack.handedOn instanceof HandedOn handed && handed.to == method) {
            stack.handedOn = handed.earlier;
            if (owner.type().isInstance(handed.standIn)) {
                return handed.standIn;
            }
        }
        return owner.file().isAbstract() && plan.earlyFields().isEmpty() ? new Object() : owner.newStandIn();
    }

    /** Runs the rest of the constructor, on the real object. */
    static void resume(Object paused, Object constructed) throws Throwable {
        var state = (Construction) ((Object[]) paused)[0];
        Frame frame = Interpreter.newEntryFrame(state.method);
        System.arraycopy(state.primitives, 0, frame.primitives, 0, state.primitives.length);
        for (int slot = 0; slot < state.references.length; slot++) {
            Object value = state.references[slot];
            frame.references[slot] = value == state.standIn ? constructed : value;
        }
        frame.stackPointer = state.stackPointer;
        Interpreter.runAfterDelegation(state.call, frame);
    }
}
