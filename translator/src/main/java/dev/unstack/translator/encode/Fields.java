package dev.unstack.translator.encode;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** One instruction as an encoding sees it: an opcode's number, and then what the instruction names, in order. */
public final class Fields {
    /** What a field holds. The first four are operands, which say by themselves which of the four they are. */
    public enum Kind {
        /** The number of a register. */
        REGISTER,
        /** A whole number of up to 16 bits, as an operand. */
        CONSTANT,
        /** The pool index of any other constant operand. */
        POOLED,
        /** In place of a result that is discarded. */
        NOTHING,
        /** The pool index of a symbol. */
        INDEX,
        /** A number that is not negative, and mostly fits in a byte. */
        UNSIGNED,
        /** A number that mostly fits in a byte. */
        SIGNED,
        /** A number that always takes two bytes. */
        SHORT,
        /** The index of an instruction to jump to. */
        TARGET
    }

    /**
     * One field.
     *
     * @param kind what it holds
     * @param value the number
     */
    public record Field(Kind kind, int value) {}

    final int opcode;
    final ArrayList<Field> fields = new ArrayList<>(4);

    @Nullable
    SwitchCases cases;

    /** Starts an instruction. The opcodes below 255 take one byte. */
    public Fields(int opcode) {
        this.opcode = opcode;
    }

    /** {@return these fields, with one more} */
    public Fields add(Kind kind, int value) {
        fields.add(new Field(kind, value));
        return this;
    }

    /** {@return these fields, ended by the cases of a switch} */
    public Fields cases(SwitchCases switchCases) {
        cases = switchCases;
        return this;
    }
}
