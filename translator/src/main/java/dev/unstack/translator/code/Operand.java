package dev.unstack.translator.code;

import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.ValueType;
import org.jspecify.annotations.Nullable;

/** What a register instruction reads: a register, or a constant that is part of the instruction. */
public sealed interface Operand {
    /** {@return the type of the value} */
    ValueType type();

    /**
     * A register, as one instruction sees it. Elsewhere the same register may hold another variable of another type.
     *
     * @param number its number in the frame
     * @param type the type of the value that it holds
     * @param name the source variable that the value belongs to, if any
     */
    record Register(int number, ValueType type, @Nullable String name) implements Operand {
        @Override
        public String toString() {
            return "r" + number;
        }
    }

    /**
     * A constant.
     *
     * @param literal its value
     */
    record Immediate(Literal literal) implements Operand {
        @Override
        public ValueType type() {
            return literal.type();
        }

        @Override
        public String toString() {
            return literal.toString();
        }
    }
}
