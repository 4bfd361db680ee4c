package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.RegisterInstruction;
import org.jspecify.annotations.Nullable;

/** One instruction, run outside the loop: its operands, its result, and the right to quicken it. */
abstract class Step {
    final Frame frame;
    final Operation op;
    final RegisterMethod code;
    final RegisterInstruction instruction;

    Step(Frame frame) {
        this.frame = frame;
        this.op = frame.at;
        this.code = (RegisterMethod) op.code;
        this.instruction = code.instruction(op.index);
    }

    final RuntimePool pool() {
        return code.poolOf(instruction.origin());
    }

    final long bits(int index) {
        Operand operand = instruction.operand(index);
        return operand instanceof Operand.Register register
                ? frame.primitives[register.number()]
                : Operands.bitsOf(operand);
    }

    final @Nullable Object reference(int index) {
        Operand operand = instruction.operand(index);
        return operand instanceof Operand.Register register
                ? frame.references[register.number()]
                : Operands.objectOf(operand);
    }

    final Object nonNull(int index) {
        return Faults.requireNonNull(frame, reference(index));
    }

    final int register(int index) {
        return Operands.registerOf(instruction.operand(index));
    }

    final int resultSlot() {
        Operand.Register result = instruction.result();
        return result == null ? code.spareSlot() : result.number();
    }

    final Signal goOn() {
        frame.at = op.next;
        return Signal.NEXT;
    }

    final Signal yieldBits(long bits) {
        frame.primitives[resultSlot()] = bits;
        return goOn();
    }

    @SuppressWarnings("NullAway") // a slot may hold null
    final Signal yieldReference(@Nullable Object value) {
        frame.references[resultSlot()] = value;
        return goOn();
    }

    /** Whether this thread is the one to fill in the operation. It must hold the code's lock until it has quickened. */
    final boolean claim() {
        if (op.opcode != Operation.GENERAL) {
            return false;
        }
        op.a = resultSlot();
        return true;
    }
}
