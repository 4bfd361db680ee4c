package dev.unstack.verifier.compare.diagnose;

import org.jspecify.annotations.Nullable;

/**
 * Finds the first event in which two traces differ.
 *
 * <p>Without passes the traces must be equal. Passes may inline a call and its return, and drop a write that nobody
 * reads, so then the register VM's trace need only be the stack interpreter's with some removable events left out.
 * Matching each event to the earliest equal one finds such an alignment whenever there is one.
 */
final class Alignment {
    /** The index of an event in each trace. The size of a trace stands for its end. */
    record Mismatch(int stack, int register) {}

    private final EventLog stack;
    private final EventLog register;
    private final boolean isOptimised;

    private Alignment(EventLog stack, EventLog register, boolean isOptimised) {
        this.stack = stack;
        this.register = register;
        this.isOptimised = isOptimised;
    }

    /** Returns null if the traces agree for as long as both were recorded. */
    static @Nullable Mismatch firstMismatch(EventLog stack, EventLog register, boolean isOptimised) {
        return new Alignment(stack, register, isOptimised).find();
    }

    private @Nullable Mismatch find() {
        int next = 0;
        for (int index = 0; index < register.size(); index++) {
            int match = next;
            while (maySkip(match) && !isEqual(match, index)) {
                match++;
            }
            if (match == stack.size() && stack.isCut()) {
                return null;
            } else if (match == stack.size() || !isEqual(match, index)) {
                return new Mismatch(counterpart(index, next, match), index);
            }
            next = match + 1;
        }
        while (maySkip(next)) {
            next++;
        }
        return next == stack.size() || register.isCut() ? null : new Mismatch(next, register.size());
    }

    private boolean maySkip(int index) {
        return isOptimised && index < stack.size() && stack.isRemovable(index);
    }

    private boolean isEqual(int stackIndex, int registerIndex) {
        return stack.matches(stackIndex, register, registerIndex);
    }

    /** The same action with other values if there is one, and else the event that the register VM failed to reach. */
    private int counterpart(int registerIndex, int from, int barrier) {
        int index = from;
        while (index < barrier && stack.action(index) != register.action(registerIndex)) {
            index++;
        }
        return index;
    }
}
