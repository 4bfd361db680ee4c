package dev.unstack.translator.machine;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Schedules for an accumulator: moves each pure instruction to the place nearby where it and its neighbours can best
 * hand their values on without a load or a store. Instructions with effects keep their order.
 */
final class Chaining {
    /** How far an instruction may move. A bound keeps the work linear. */
    private static final int WINDOW = 12;

    private final int[] useCounts;

    private Chaining(Function function) {
        useCounts = new int[function.variableLimit()];
        for (Block block : function.blocks()) {
            block.instructions().forEach(instruction -> countUses(instruction.operands()));
            for (int i = 0; i < block.exitCount(); i++) {
                countUses(block.exit(i).arguments());
            }
        }
    }

    static void run(Function function) {
        Chaining chaining = new Chaining(function);
        List<Instruction> movable = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.isPure() && instruction.opcode() != Opcode.MOVE) {
                    movable.add(instruction);
                }
            }
        }
        movable.forEach(chaining::place);
    }

    private void countUses(Value[] values) {
        for (Value value : values) {
            if (value instanceof Variable variable) {
                useCounts[variable.id()]++;
            }
        }
    }

    private void place(Instruction moving) {
        Instruction stays = Objects.requireNonNull(moving.next());
        moving.remove();
        Instruction best = stays;
        Instruction at = stays;
        for (int i = 0; i < WINDOW && at.next() != null && !reads(at, moving); i++) {
            at = at.next();
            best = gain(moving, at) > gain(moving, best) ? at : best;
        }
        at = stays.previous();
        for (int i = 0; i < WINDOW && at != null && mayPrecede(moving, at); i++, at = at.previous()) {
            best = gain(moving, at) > gain(moving, best) ? at : best;
        }
        moving.moveBefore(best);
    }

    /** An increment stays below the uses of the old value, so that the two can share a register. */
    private static boolean mayPrecede(Instruction moving, Instruction other) {
        return other.opcode() != Opcode.CATCH && !reads(moving, other) && !sharesOperand(moving, other);
    }

    /** The moves that are saved by putting an instruction just before another. */
    private int gain(Instruction moving, Instruction next) {
        return saving(next.previous(), moving) + saving(moving, next) - saving(next.previous(), next);
    }

    /** The moves that are saved when one instruction follows another: a load, and perhaps a store too. */
    private int saving(@Nullable Instruction first, Instruction second) {
        if (first == null) {
            return 0;
        } else if (reads(second, first)) {
            return useCounts[first.id()] == 1 ? 2 : 1;
        }
        return !first.hasResult() && sharesOperand(first, second) ? 1 : 0;
    }

    private static boolean sharesOperand(Instruction one, Instruction other) {
        return Arrays.stream(one.operands()).anyMatch(operand -> operand instanceof Variable && reads(other, operand));
    }

    private static boolean reads(Instruction instruction, Value value) {
        return Arrays.asList(instruction.operands()).contains(value);
    }
}
