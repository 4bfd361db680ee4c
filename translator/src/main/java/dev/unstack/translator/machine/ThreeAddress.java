package dev.unstack.translator.machine;

/**
 * The plain register machine, of which the others are constrained forms. It is no record, since linking a record's
 * {@code equals} would slow every start.
 */
final class ThreeAddress implements RegisterMachine {
    @Override
    public String name() {
        return "register";
    }

    @Override
    public boolean isPlain() {
        return true;
    }
}
