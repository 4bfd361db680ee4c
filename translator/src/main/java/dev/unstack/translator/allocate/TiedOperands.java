package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Allocates for a machine whose arithmetic writes its result over its first operand. Each such instruction gets a copy
 * of that operand, tied to the result's register. Coalescing then removes the copy unless the operand lives on, and an
 * instruction that commutes first chooses the operand for which that is most likely.
 */
public final class TiedOperands {
    /** An instruction, and the move that makes its first operand. */
    private record Tie(Instruction copy, Instruction arithmetic) {}

    private final Function function;
    private final LoopDepths depths;
    private final List<Tie> ties = new ArrayList<>();

    /** By id, the block parameters and the results tied to them. In a loop, they come back to where they started. */
    private final BitSet carried = new BitSet();

    private TiedOperands(Function function, LoopDepths depths) {
        this.function = function;
        this.depths = depths;
    }

    /** {@return registers for a function, to which it adds the moves that cannot be avoided} */
    public static Allocation allocate(Function function, LoopDepths depths) {
        TiedOperands tied = new TiedOperands(function, depths);
        tied.addCopies();
        return tied.pack();
    }

    private void addCopies() {
        LiveRanges liveRanges = new LiveRanges(function);
        Groups groups = new Groups(function, liveRanges);
        Groups.edgesByHeat(function, depths).forEach(groups::coalesce);
        for (Variable variable : liveRanges.variables()) {
            if (variable instanceof Instruction instruction
                    && instruction.opcode().category() == Category.ARITHMETIC) {
                int position = liveRanges.definitionOf(instruction);
                if (instruction.opcode().isCommutative()
                        && fitness(instruction, 1, position, groups) > fitness(instruction, 0, position, groups)) {
                    Value first = instruction.operand(0);
                    instruction.setOperand(0, instruction.operand(1));
                    instruction.setOperand(1, first);
                }
                tie(instruction);
            } else if (variable instanceof Parameter && !variable.block().equals(function.entry())) {
                carried.set(variable.id());
            }
        }
    }

    /** How well an operand suits being overwritten by the result, which is written at a position. */
    private int fitness(Instruction instruction, int index, int position, Groups groups) {
        if (!(instruction.operand(index) instanceof Variable operand)) {
            return 0;
        } else if (groups.idOf(operand) == groups.idOf(instruction)) {
            return 4;
        } else if (groups.rangesOf(operand).overlaps(position, position + 1)) {
            return 1;
        }
        return carried.get(operand.id()) ? 3 : 2;
    }

    private void tie(Instruction arithmetic) {
        Value first = arithmetic.operand(0);
        carried.set(arithmetic.id(), first instanceof Variable variable && carried.get(variable.id()));
        Instruction copy = Copies.of(first, function, arithmetic.origin());
        copy.moveBefore(arithmetic);
        arithmetic.setOperand(0, copy);
        if (first instanceof Variable) {
            Copies.replace(arithmetic, first, copy);
        }
        ties.add(new Tie(copy, arithmetic));
    }

    private Allocation pack() {
        LiveRanges liveRanges = new LiveRanges(function);
        Groups groups = new Groups(function, liveRanges);
        ties.forEach(tie -> groups.join(tie.copy, tie.arithmetic));
        ties.sort(Comparator.comparingInt(tie -> -depths.of(tie.copy.block())));
        Deque<Edge> edges = new ArrayDeque<>(Groups.edgesByHeat(function, depths));
        for (Tie tie : ties) {
            while (!edges.isEmpty()
                    && !edges.getFirst().isHandler()
                    && depths.of(edges.getFirst()) >= depths.of(tie.copy.block())) {
                groups.coalesce(edges.removeFirst());
            }
            groups.coalesce(tie.copy.operand(0), tie.copy);
        }
        edges.forEach(groups::coalesce);
        Allocation allocation = new BinPacking(function, liveRanges, groups).packRest(function, 0);
        for (Tie tie : ties) {
            if (tie.copy.operand(0) instanceof Variable source
                    && allocation.registerOf(source) == allocation.registerOf(tie.copy)) {
                tie.copy.replaceWith(source);
            }
        }
        return allocation;
    }
}
