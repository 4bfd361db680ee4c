package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives variables registers so that few moves remain and the frame stays small.
 *
 * <p>First each block parameter is {@link Groups coalesced} with its arguments, hottest edges first. Then each group
 * takes the lowest register that is free throughout its ranges: binpacking as by Traub, Holloway and Smith (1998), but
 * with no spilling, since a virtual machine has as many registers as it likes.
 */
public final class BinPacking implements Allocation {
    /** In a frame larger than twice this, only so many of the lowest registers and so many others are tried. */
    private static final int PROBES = 64;

    private final LiveRanges liveRanges;
    private final Groups groups;
    private final List<Ranges> occupied = new ArrayList<>();
    private final int[] registerByGroup;

    /** Where the search among the higher registers goes on. */
    private int cursor;

    BinPacking(Function function, LiveRanges liveRanges, Groups groups) {
        this.liveRanges = liveRanges;
        this.groups = groups;
        registerByGroup = new int[function.variableLimit()];
        Arrays.fill(registerByGroup, NO_REGISTER);
    }

    /** {@return registers for a function, as many as it needs} */
    public static Allocation allocate(Function function, LoopDepths depths) {
        return allocate(function, new LiveRanges(function), depths);
    }

    static Allocation allocate(Function function, LiveRanges liveRanges, LoopDepths depths) {
        Groups groups = new Groups(function, liveRanges);
        for (Edge edge : Groups.edgesByHeat(function, depths)) {
            groups.coalesce(edge);
        }
        return new BinPacking(function, liveRanges, groups).packRest(function, 0);
    }

    /** Puts the method's parameters in their slots, and all else that has no register in one from {@code lowest} up. */
    BinPacking packRest(Function function, int lowest) {
        int slot = 0;
        // They all overlap at the entry, so no two are in one group.
        for (Parameter parameter : function.entry().parameters()) {
            if (registerOf(parameter) == NO_REGISTER) {
                assign(parameter, slot);
            }
            slot += parameter.type().slots();
        }
        reserve(slot);
        for (Variable variable : liveRanges.variables()) {
            if (registerOf(variable) == NO_REGISTER && liveRanges.needsRegister(variable)) {
                assign(variable, freeRegister(groups.rangesOf(variable), lowest));
            }
        }
        return this;
    }

    @Override
    public int registerOf(Variable variable) {
        return registerByGroup[groups.idOf(variable)];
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

    /** The lowest register that is free throughout some ranges. It may be one that the frame does not have yet. */
    private int freeRegister(Ranges needed, int lowest) {
        int higher = lowest + PROBES;
        for (int number = lowest; number < Math.min(occupied.size(), higher); number++) {
            if (!occupied.get(number).overlaps(needed)) {
                return number;
            }
        }
        for (int tries = Math.min(occupied.size() - higher, PROBES); tries > 0; tries--) {
            if (!occupied.get(higher + cursor).overlaps(needed)) {
                return higher + cursor;
            }
            cursor = (cursor + 1) % (occupied.size() - higher);
        }
        return Math.max(occupied.size(), lowest);
    }

    /** Gives a variable's group a register. */
    void assign(Variable variable, int number) {
        reserve(number + 1);
        registerByGroup[groups.idOf(variable)] = number;
        occupied.get(number).addAll(groups.rangesOf(variable));
    }

    private void reserve(int count) {
        while (occupied.size() < count) {
            occupied.add(new Ranges());
        }
    }
}
