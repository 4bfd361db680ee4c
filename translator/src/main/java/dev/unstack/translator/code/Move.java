package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;

/** A copy into a register. Moves are equal when they have the same effect, whatever the source names. */
record Move(Register destination, Operand source) {
    boolean reads(int register) {
        return source instanceof Register from && from.number() == register;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Move that) || destination.number() != that.destination.number()) {
            return false;
        }
        return source instanceof Register from
                ? that.reads(from.number())
                : source instanceof Immediate mine
                        && that.source instanceof Immediate theirs
                        && mine.literal().equals(theirs.literal());
    }

    @Override
    public int hashCode() {
        int from = source instanceof Immediate constant ? constant.literal().hashCode() : ((Register) source).number();
        return 31 * from + destination.number();
    }
}
