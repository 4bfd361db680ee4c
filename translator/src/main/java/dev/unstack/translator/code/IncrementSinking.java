package dev.unstack.translator.code;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;

/**
 * Saves the move in {@code array[i++]}. The bytecode increments first and uses the old value afterwards, so both are
 * live at once and cannot share a register. Incrementing after that use lets them.
 */
final class IncrementSinking {
    /** How far to look for uses of the old value; a bound keeps the work linear. */
    private static final int WINDOW = 16;

    private IncrementSinking() {}

    static void run(Function function) {
        for (Block block : function.blocks()) {
            for (int e = 0; e < block.successors().size(); e++) {
                Edge edge = block.successors().get(e);
                for (int i = 0; i < edge.argumentCount(); i++) {
                    if (edge.argument(i) instanceof Instruction instruction && isIncrement(instruction)) {
                        sink(instruction);
                    }
                }
            }
        }
    }

    private static boolean isIncrement(Instruction instruction) {
        return instruction.opcode().isPure()
                && instruction.operandCount() == 2
                && instruction.operand(0) instanceof Variable
                && instruction.operand(1) instanceof Literal;
    }

    private static void sink(Instruction increment) {
        Instruction place = null;
        Instruction later = increment.next();
        for (int i = 0; i < WINDOW && later != null && !reads(later, increment); i++) {
            if (reads(later, increment.operand(0)) && !later.opcode().isTerminator()) {
                place = later.next();
            }
            later = later.next();
        }
        if (place != null) {
            increment.moveBefore(place);
        }
    }

    private static boolean reads(Instruction instruction, Value value) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) == value) {
                return true;
            }
        }
        return false;
    }
}
