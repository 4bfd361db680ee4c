package dev.unstack.translator.ir;

import org.jspecify.annotations.Nullable;

/** A value with exactly one definition in a function: the result of an instruction, or a block's parameter. */
public abstract sealed class Variable extends Value permits Instruction, Parameter {
    private final int id;
    private @Nullable String name;
    private @Nullable MutableVariable assigns;

    Variable(int id, ValueType type) {
        super(type);
        this.id = id;
    }

    /** {@return a number unique in the function and below {@link Function#variableLimit}, to index tables by} */
    public final int id() {
        return id;
    }

    /** {@return the block that defines this variable} */
    public abstract Block block();

    /** {@return the name of the source variable that holds this value, if there is one} */
    public final @Nullable String name() {
        return name;
    }

    /** Sets the source name. */
    public final void setName(@Nullable String sourceName) {
        name = sourceName;
    }

    /** {@return the mutable variable that this definition assigns, or null} In SSA form there is none. */
    public final @Nullable MutableVariable assigns() {
        return assigns;
    }

    /** Makes this definition assign a mutable variable, whose name it takes, or none. */
    public final void setAssigns(@Nullable MutableVariable variable) {
        assigns = variable;
        if (variable != null) {
            name = variable.name();
        }
    }

    /**
     * Makes every use of this variable a use of another value, in constant time. The definition stays where it is
     * and must not be used again.
     *
     * @throws IllegalArgumentException if the types differ, or the other value is this one
     */
    public final void replaceUsesWith(Value other) {
        Value target = other.current();
        if (target.type() != type() || target.equals(this)) {
            throw new IllegalArgumentException("cannot replace " + type().keyword() + " " + this + " with "
                    + target.type().keyword() + " " + target);
        }
        if (target instanceof Variable variable && variable.name == null) {
            variable.name = name;
        }
        replacement = target;
    }

    @Override
    public final boolean equals(Object other) {
        return this == other;
    }

    /** Hashes by id, so that hash tables of variables iterate in the same order on every run. */
    @Override
    public final int hashCode() {
        return id;
    }

    /** {@return the name that printed IR now shows, such as {@code %sum.3}} Its number is not the {@link #id}. */
    @Override
    public String toString() {
        return Names.of(this);
    }
}
