package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.classfile.ConstantPool;
import org.jspecify.annotations.Nullable;

/** One bytecode, run outside the loop. Its operands stay on the stack until it can no longer fail. */
abstract class Step {
    final Frame frame;
    final Operation op;
    final StackMethod code;
    final int offset;
    final int opcode;

    Step(Frame frame) {
        this.frame = frame;
        this.op = frame.at;
        this.code = (StackMethod) op.code;
        this.offset = code.offset(op.index);
        this.opcode = code.bytecode().operation(offset);
    }

    final RuntimePool pool() {
        return code.method.owner().pool();
    }

    final ConstantPool symbols() {
        return code.method.owner().file().pool();
    }

    final int poolIndex() {
        return code.bytecode().poolIndex(offset);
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
