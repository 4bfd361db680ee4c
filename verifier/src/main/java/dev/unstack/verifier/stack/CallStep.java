package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Argument;
import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.translator.stackcode.StackInstruction.CallSite;
import dev.unstack.translator.stackcode.StackInstruction.OnMethod;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Links and runs one of the five invoke instructions. */
@SuppressWarnings("NullAway") // which fields of an operation are set depends on its opcode
final class CallStep extends Step {
    CallStep(Frame frame) {
        super(frame);
    }

    Signal run() {
        Call call = op.call == null ? link() : op.call;
        RuntimeClass declarer = call.classToInitialise();
        if (declarer != null) {
            declarer.initialise();
        }
        Object receiver = call.hasReceiver ? nonNull(call.argumentSlots) : null;
        Operation entry = call.entryFor(receiver);
        if (isGeneral() && (declarer == null || code.mayAssumeInitialised(declarer))) {
            quicken(call, receiver, entry);
        }
        int base = frame.stackPointer - call.argumentSlots;
        boolean pauses = call.pausesAt(frame, receiver);
        if (call.isEmpty && !pauses) {
            return goOn(base);
        }
        Frame callee = frame.calleeFor(entry, call.argumentSlots);
        callee.references[0] = receiver;
        Argument.pass(op.arguments, frame.primitives, frame.references, base, callee);
        frame.stackPointer = base;
        return pauses ? frame.stack.signal(Signal.PAUSE, call.method()) : frame.stack.call(entry);
    }

    private Call link() {
        Call call = instruction instanceof CallSite dynamic
                ? Call.resolve(pool(), dynamic.site(), source().method(), source().offset())
                : Call.resolve(pool(), ((OnMethod) instruction).method(), opcode);
        Argument arguments = null;
        int slot = call.hasReceiver ? 1 : 0;
        for (Type parameter : Type.getArgumentTypes(call.descriptor())) {
            arguments = new Argument(slot, slot, parameter.getSort() >= Type.ARRAY, 0, null, arguments);
            slot += parameter.getSize();
        }
        op.arguments = arguments;
        // Another thread that finds the call must find its arguments too.
        VarHandle.releaseFence();
        op.call = call;
        return call;
    }

    /** The first receiver's class and its target become the inline cache. */
    private void quicken(Call call, @Nullable Object receiver, Operation entry) {
        synchronized (code) {
            if (!isGeneral()) {
                return;
            }
            op.c = call.argumentSlots;
            op.target = entry;
            if (receiver == null) {
                code.quicken(op, Quick.INVOKE_STATIC);
            } else if (call.isEmpty || call.mayDelegateFrom(code.method)) {
                code.quicken(op, Quick.INVOKE_DELEGATE);
            } else {
                op.type = call.mayCache(receiver.getClass()) ? receiver.getClass() : null;
                op.target = op.type != null || call.isBound() ? entry : null;
                code.quicken(op, call.isBound() ? Quick.INVOKE_BOUND : Quick.INVOKE_SELECTED);
            }
        }
    }
}
