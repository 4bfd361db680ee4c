package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.stackcode.Source;
import dev.unstack.translator.stackcode.StackInstruction;
import org.jspecify.annotations.Nullable;

/** One instruction, run outside the loop. Its operands stay on the stack until it can no longer fail. */
abstract class Step {
    final Frame frame;
    final Operation op;
    final PreparedCode<?> code;
    final StackInstruction instruction;
    final int opcode;

    Step(Frame frame) {
        this.frame = frame;
        this.op = frame.at;
        this.code = (PreparedCode<?>) op.code;
        this.instruction = code.stackCode().instruction(op.index);
        this.opcode = instruction.opcode();
    }

    final Source source() {
        return code.stackCode().source(op.index);
    }

    final RuntimePool pool() {
        return code.poolOf(source().method());
    }

    /** A slot by its depth, the top being 1. */
    final long bits(int depth) {
        return frame.primitives[frame.stackPointer - depth];
    }

    final @Nullable Object reference(int depth) {
        return frame.references[frame.stackPointer - depth];
    }

    final Object nonNull(int depth) {
        return Faults.requireNonNull(frame, reference(depth));
    }

    final Signal goOn(long stackPointer) {
        frame.stackPointer = (int) stackPointer;
        frame.at = op.next;
        return Signal.NEXT;
    }

    final Signal replaceWithReference(int popped, @Nullable Object value) {
        return goOn(OperandStack.pushReference(frame.references, frame.stackPointer - popped, value));
    }

    final Signal replaceWithBits(int popped, long bits, int slots) {
        frame.primitives[frame.stackPointer - popped] = bits;
        return goOn(frame.stackPointer - popped + slots);
    }

    /** Whether the operation is still to be filled in. Whoever does that holds the code's lock. */
    final boolean isGeneral() {
        return op.opcode == Operation.GENERAL;
    }
}
