package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Argument;
import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.CallGuard;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Links and runs a call, or the guard of an inlined one. */
@SuppressWarnings("NullAway") // which fields of an operation are set depends on its opcode
final class CallStep extends Step {
    CallStep(Frame frame) {
        super(frame);
    }

    Signal call() {
        Call call = op.call != null ? op.call : link();
        RuntimeClass initialised = call.classToInitialise();
        if (initialised != null) {
            initialised.initialise();
        }
        Object receiver = call.hasReceiver ? nonNull(0) : null;
        Operation entry = call.entryFor(receiver);
        if (op.opcode == Operation.GENERAL && (initialised == null || code.mayAssumeInitialised(initialised))) {
            quicken(call, receiver, entry);
        }
        boolean pauses = call.pausesAt(frame, receiver);
        if (call.isEmpty && !pauses) {
            return goOn();
        }
        Frame callee = frame.calleeFor(entry, call.argumentSlots);
        callee.references[0] = receiver;
        Argument.pass(op.arguments, frame.primitives, frame.references, 0, callee);
        return pauses ? frame.stack.signal(Signal.PAUSE, call.method()) : frame.stack.call(entry);
    }

    private Call link() {
        Origin origin = instruction.origin();
        Symbol symbol = instruction.symbol();
        Call call =
                switch (instruction.opcode()) {
                    case INVOKEDYNAMIC -> Call.resolve(pool(), symbol.callSite(), origin.method(), origin.offset());
                    case INVOKESTATIC -> Call.resolve(pool(), symbol.method(), Opcodes.INVOKESTATIC);
                    case INVOKESPECIAL -> Call.resolve(pool(), symbol.method(), Opcodes.INVOKESPECIAL);
                    case INVOKEINTERFACE -> Call.resolve(pool(), symbol.method(), Opcodes.INVOKEINTERFACE);
                    default -> Call.resolve(pool(), symbol.method(), Opcodes.INVOKEVIRTUAL);
                };
        op.a = resultSlot();
        op.arguments = arguments(call);
        // Another thread that finds the call must find its arguments too.
        VarHandle.releaseFence();
        op.call = call;
        return call;
    }

    /** The loop passes a receiver itself, unless it is a constant. */
    private @Nullable Argument arguments(Call call) {
        Argument list = null;
        int slot = call.argumentSlots;
        int first = passesReceiver(call) ? 1 : 0;
        for (int i = instruction.operandCount() - 1; i >= first; i--) {
            Operand operand = instruction.operand(i);
            boolean isReference = operand.type() == ValueType.REFERENCE;
            slot -= operand.type().slots();
            list = Operands.isConstant(operand)
                    ? new Argument(
                            Argument.CONSTANT,
                            slot,
                            isReference,
                            Operands.bitsOf(operand),
                            Operands.objectOf(operand),
                            list)
                    : new Argument(register(i), slot, isReference, 0, null, list);
        }
        return list;
    }

    private boolean passesReceiver(Call call) {
        return call.hasReceiver && register(0) != Operands.NO_REGISTER;
    }

    /** The first receiver's class and its target become the inline cache. */
    private void quicken(Call call, @Nullable Object receiver, Operation entry) {
        synchronized (code) {
            if (!claim()) {
                return;
            }
            op.c = call.argumentSlots;
            op.target = entry;
            int quick = Quick.INVOKE_STATIC;
            if (passesReceiver(call)) {
                op.b = register(0);
                op.type = call.mayCache(receiver.getClass()) ? receiver.getClass() : null;
                op.target = op.type != null || call.isBound() ? entry : null;
                quick = call.isEmpty || call.mayDelegateFrom(code.method)
                        ? Quick.INVOKE_DELEGATE
                        : call.isBound() ? Quick.INVOKE_BOUND : Quick.INVOKE_SELECTED;
            }
            code.quicken(op, quick);
        }
    }

    Signal guard() {
        var selection = (Symbol.Selection) instruction.symbol();
        var guard = new CallGuard(code, pool(), selection.method(), selection.selected(), reference(0));
        synchronized (code) {
            if (claim()) {
                guard.fillIn(op, instruction.opcode() == Opcode.IF_NOT_SELECTS);
                op.b = register(0);
                boolean canHold = guard.canHold() && op.b != Operands.NO_REGISTER;
                op.target = canHold ? op.target : op.next;
                code.quicken(op, canHold ? Quick.IF_SELECTS : Quick.JUMP);
            }
        }
        return Signal.NEXT;
    }
}
