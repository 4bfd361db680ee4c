package dev.unstack.translator.code;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives variables registers so that few moves remain and the frame stays small.
 *
 * <p>First each block parameter is coalesced with its arguments wherever their live ranges do not overlap, hottest
 * edges first. Then each group takes the lowest register that is free throughout its ranges: binpacking as by Traub,
 * Holloway and Smith (1998), but with no spilling, since a virtual machine has as many registers as it likes.
 */
final class RegisterAllocator implements Allocation {
    /** In a frame larger than twice this, only so many of the lowest registers and so many others are tried. */
    private static final int PROBES = 64;

    private final Function function;
    private final LiveRanges liveRanges;
    private final List<Ranges> occupied = new ArrayList<>();

    // A union-find forest by variable id. Ranges and registers are those of a group's root.
    private final int[] parent;
    private final Ranges[] ranges;
    private final int[] register;

    /** Where the search among the higher registers goes on. */
    private int cursor = PROBES;

    RegisterAllocator(Function function, LiveRanges liveRanges, LoopDepths depths) {
        this.function = function;
        this.liveRanges = liveRanges;
        parent = new int[function.variableLimit()];
        ranges = new Ranges[function.variableLimit()];
        register = new int[function.variableLimit()];
        List<Variable> variables = liveRanges.variables();
        for (Variable variable : variables) {
            parent[variable.id()] = variable.id();
            ranges[variable.id()] = liveRanges.of(variable);
            register[variable.id()] = NO_REGISTER;
        }
        coalesce(depths);
        placeMethodParameters();
        for (Variable variable : variables) {
            if (registerOf(variable) == NO_REGISTER && needsRegister(variable)) {
                assign(variable, freeRegister(ranges[root(variable)]));
            }
        }
    }

    @Override
    public int registerOf(Variable variable) {
        return register[root(variable)];
    }

    @Override
    public int registerCount() {
        return occupied.size();
    }

    @Override
    public boolean isFreeAfter(int number, Block block) {
        int exit = liveRanges.exitOf(block);
        return !occupied.get(number).overlaps(exit, exit + 1);
    }

    private boolean needsRegister(Variable variable) {
        return liveRanges.isUsed(variable)
                || !(variable instanceof Instruction instruction
                        && instruction.opcode().isInvoke());
    }

    private void coalesce(LoopDepths depths) {
        List<Edge> edges = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (int i = 0;
                    !block.parameters().isEmpty() && i < block.predecessors().size();
                    i++) {
                edges.add(block.predecessors().get(i));
            }
        }
        long[] hottestFirst = new long[edges.size()];
        for (int i = 0; i < hottestFirst.length; i++) {
            long heat = edges.get(i).isHandler() ? -1 : depths.of(edges.get(i));
            hottestFirst[i] = -heat << Integer.SIZE | i;
        }
        Arrays.sort(hottestFirst);
        for (long key : hottestFirst) {
            Edge edge = edges.get((int) key);
            for (int i = 0; i < edge.argumentCount(); i++) {
                if (edge.argument(i) instanceof Variable argument) {
                    merge(root(argument), root(edge.target().parameters().get(i)));
                }
            }
        }
    }

    private void merge(int first, int second) {
        if (first != second && !ranges[first].overlaps(ranges[second])) {
            int larger = ranges[first].count() >= ranges[second].count() ? first : second;
            int smaller = larger == first ? second : first;
            ranges[larger].addAll(ranges[smaller]);
            parent[smaller] = larger;
        }
    }

    private int root(Variable variable) {
        int id = variable.id();
        while (parent[id] != id) {
            parent[id] = parent[parent[id]];
            id = parent[id];
        }
        return id;
    }

    /** They all overlap at the entry, so no two are in one group. */
    private void placeMethodParameters() {
        for (Parameter parameter : function.entry().parameters()) {
            int slot = occupied.size();
            for (int i = 0; i < parameter.type().slots(); i++) {
                occupied.add(new Ranges());
            }
            assign(parameter, slot);
        }
    }

    private int freeRegister(Ranges needed) {
        for (int number = 0; number < Math.min(occupied.size(), PROBES); number++) {
            if (!occupied.get(number).overlaps(needed)) {
                return number;
            }
        }
        for (int tries = Math.min(occupied.size() - PROBES, PROBES); tries > 0; tries--) {
            if (!occupied.get(cursor).overlaps(needed)) {
                return cursor;
            }
            cursor = cursor + 1 < occupied.size() ? cursor + 1 : PROBES;
        }
        occupied.add(new Ranges());
        return occupied.size() - 1;
    }

    private void assign(Variable variable, int number) {
        register[root(variable)] = number;
        occupied.get(number).addAll(ranges[root(variable)]);
    }
}
