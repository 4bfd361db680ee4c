package dev.unstack.regvm.jit.emit;

import dev.unstack.translator.code.RegisterHandler;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * The labels of one attempt at writing a method. Each edge to a label tells {@link Locals} what is known there. If that
 * changes at a label which the attempt has passed already, its code may lack a cast, and another attempt is needed.
 */
final class Flow {
    private final Locals locals;
    private final @Nullable Label[] labels;
    private int position = -1;
    private boolean isSettled = true;

    Flow(Locals locals, int instructionCount) {
        this.locals = locals;
        this.labels = new Label[instructionCount];
    }

    /** Says that the code of the instructions before this one is written, and of this one begun. */
    void advanceTo(int index) {
        position = index;
    }

    Label label(int index) {
        Label label = labels[index];
        if (label == null) {
            label = new Label();
            labels[index] = label;
        }
        return label;
    }

    /** The label of an instruction, for a jump from here. */
    Label to(int index) {
        note(index, locals.flowTo(index));
        return label(index);
    }

    void toHandler(RegisterHandler handler, Class<?> caught) {
        note(handler.target(), locals.flowTo(handler.target(), handler.register(), caught));
    }

    private void note(int index, boolean hasChanged) {
        isSettled &= !hasChanged || index > position;
    }

    boolean isSettled() {
        return isSettled;
    }
}
