package dev.unstack.translator.verify;

import java.util.Arrays;
import java.util.List;

/** The types of the local slots and of the operand stack at one point of a method. Immutable. */
public final class TypeState {
    /** Slots past the end of the array are unusable, so that a state is no larger than what it says. */
    final VerificationType[] locals;

    final VerificationType[] stack;

    /** Whether this is a constructor that has yet to call another. */
    final boolean thisIsUninitialised;

    TypeState(VerificationType[] locals, VerificationType[] stack, boolean thisIsUninitialised) {
        this.locals = locals;
        this.stack = stack;
        this.thisIsUninitialised = thisIsUninitialised;
    }

    public VerificationType local(int slot) {
        return slot < locals.length ? locals[slot] : VerificationType.TOP;
    }

    /** One type for each slot of the stack, from the bottom. */
    public List<VerificationType> stack() {
        return List.of(stack);
    }

    @Override
    public String toString() {
        return "locals " + Arrays.toString(locals) + ", stack " + Arrays.toString(stack);
    }
}
