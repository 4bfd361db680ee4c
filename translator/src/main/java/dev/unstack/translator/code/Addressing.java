package dev.unstack.translator.code;

import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Opcode;

/**
 * How the instructions of a register machine name their registers. Listings and encodings go by it.
 *
 * @param registers how many registers there are. The rest of the frame is spill slots.
 * @param isTwoAddress whether arithmetic leaves its result unnamed, since that replaces the first operand
 * @param hasAccumulator whether the last register of the frame is an accumulator, which the opcode implies
 */
public record Addressing(int registers, boolean isTwoAddress, boolean hasAccumulator) {
    /** Any number of registers, all of them named. */
    public static final Addressing THREE_ADDRESS = new Addressing(Integer.MAX_VALUE, false, false);

    /** {@return whether this operation must write its result over its first operand} */
    public boolean overwritesFirstOperand(Opcode opcode) {
        return isTwoAddress && opcode.category() == Category.ARITHMETIC;
    }
}
