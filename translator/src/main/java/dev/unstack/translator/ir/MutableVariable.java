package dev.unstack.translator.ir;

/**
 * A variable that may be assigned any number of times, as in a source language. As an operand it stands for whatever
 * it holds when the instruction runs. A {@link Variable#assigns definition that assigns it} writes it. A function that
 * has any is not yet in SSA form.
 */
public final class MutableVariable extends Value {
    private final int id;
    private final String name;

    MutableVariable(int id, String name, ValueType type) {
        super(type);
        this.id = id;
        this.name = name;
    }

    /** {@return the position among {@link Function#mutableVariables}, to index tables by} */
    public int id() {
        return id;
    }

    /** {@return the name, which no other mutable variable of the function has} */
    public String name() {
        return name;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    /** Hashes by id, so that hash tables iterate in the same order on every run. */
    @Override
    public int hashCode() {
        return id;
    }

    /** {@return this variable as IR text writes it} */
    @Override
    public String toString() {
        return "%" + Names.spell(name);
    }
}
