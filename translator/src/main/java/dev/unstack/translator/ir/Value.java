package dev.unstack.translator.ir;

import org.jspecify.annotations.Nullable;

/**
 * Something that an instruction can take as an operand.
 *
 * <p>Compare values with {@code equals}: two literals may be equal without being the same object.
 */
public abstract sealed class Value permits Literal, Variable, MutableVariable {
    private final ValueType type;

    // Uses are not listed. A replaced value points at its successor, and each use follows the pointer when next read,
    // as Cranelift's value aliases do.
    @Nullable
    Value replacement;

    Value(ValueType type) {
        this.type = type;
    }

    /** {@return the type of this value} */
    public final ValueType type() {
        return type;
    }

    /**
     * {@return the value that now stands for this one, which is itself unless it has been replaced} Operands and
     * arguments are always current; only values that a pass has kept in a table of its own can be stale.
     */
    public final Value current() {
        Value last = this;
        while (last.replacement != null) {
            last = last.replacement;
        }
        for (Value stale = this; stale.replacement != null; ) {
            Value next = stale.replacement;
            stale.replacement = last;
            stale = next;
        }
        return last;
    }

    static Value read(Value[] uses, int index) {
        Value value = uses[index];
        if (value.replacement != null) {
            value = value.current();
            uses[index] = value;
        }
        return value;
    }
}
