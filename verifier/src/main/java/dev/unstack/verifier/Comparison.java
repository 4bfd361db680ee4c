package dev.unstack.verifier;

import java.util.List;

/**
 * One program on both interpreters. The static counts cover the same methods on both sides: those that the stack
 * interpreter entered.
 */
public final class Comparison {
    private final Counts stack;
    private final Counts register;
    private final List<String> difference;

    Comparison(Counts stack, Counts register, List<String> difference) {
        this.stack = stack;
        this.register = register;
        this.difference = List.copyOf(difference);
    }

    /** {@return whether standard output, standard error and exit status were the same} */
    public boolean agrees() {
        return difference.isEmpty();
    }

    /** {@return for a reader, the first divergence and the pass at fault; or nothing, if the interpreters agree} */
    public String difference() {
        return String.join("\n", difference);
    }

    /** {@return the counts of the stack interpreter} */
    public Counts stack() {
        return stack;
    }

    /** {@return the counts of the register interpreter, which are zero if it did not reach the program's end} */
    public Counts register() {
        return register;
    }

    @Override
    public String toString() {
        return agrees()
                ? "agree: " + stack.instructions() + " stack instructions, " + register.instructions() + " on registers"
                : "differ: " + difference();
    }
}
