package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One round of the {@link PriorityAllocator}. Colours become registers only at the end, numbered so that each parameter
 * is where it arrives. So parameters need not choose first.
 */
final class Colouring {
    /** A group of variables that wants a register. */
    private static final class Candidate {
        final List<Variable> members = new ArrayList<>();
        final Ranges ranges;
        double priority;
        int colour;

        Candidate(Ranges ranges) {
            this.ranges = ranges;
        }
    }

    private final Function function;
    private final Frequencies frequencies;
    private final Splitter splitter;
    private final LiveRanges liveRanges;
    private final Groups groups;
    private final UseTimes uses;

    /** By the id of its group, in layout order. */
    private final Map<Integer, Candidate> candidates = new LinkedHashMap<>();

    Colouring(Function function, List<Edge> edgesByHeat, Frequencies frequencies, Splitter splitter) {
        this.function = function;
        this.frequencies = frequencies;
        this.splitter = splitter;
        liveRanges = new LiveRanges(function);
        groups = new Groups(function, liveRanges);
        uses = new UseTimes(function);
        edgesByHeat.forEach(this::coalesce);
        for (Variable variable : liveRanges.variables()) {
            if (!splitter.isInSlot(variable) && liveRanges.needsRegister(variable)) {
                Candidate candidate = candidates.computeIfAbsent(
                        groups.idOf(variable), id -> new Candidate(groups.rangesOf(variable)));
                candidate.members.add(variable);
                candidate.priority += savingOf(variable);
            }
        }
        for (Candidate candidate : candidates.values()) {
            // On real programs the root does better than either the saving alone or the saving for each position.
            candidate.priority /= Math.sqrt(candidate.ranges.size());
        }
    }

    private void coalesce(Edge edge) {
        for (int i = 0; i < edge.argumentCount(); i++) {
            Parameter parameter = edge.target().parameters().get(i);
            if (edge.argument(i) instanceof Variable argument
                    && splitter.isInSlot(argument) == splitter.isInSlot(parameter)) {
                groups.coalesce(argument, parameter);
            }
        }
    }

    /** The moves that would run if a variable lived in a slot. Infinite, if splitting cannot make it any shorter. */
    private double savingOf(Variable variable) {
        boolean startsInRegister = splitter.startsInRegister(variable);
        if (startsInRegister && uses.isFleeting(variable)) {
            return Double.POSITIVE_INFINITY;
        }
        double defined = startsInRegister ? frequencies.of(variable.block()) : 0;
        double saving = splitter.isReload(variable) ? -defined : defined;
        for (Instruction user : uses.usersOf(variable)) {
            saving += Copies.readsSlots(user) ? 0 : frequencies.of(user.block());
        }
        return saving;
    }

    /** Returns whether every candidate got a colour. Those that did not have been split. */
    boolean colourOrSplit(int colours) {
        List<Candidate> queue = new ArrayList<>(candidates.values());
        queue.sort(Comparator.comparingDouble(candidate -> -candidate.priority));
        List<Ranges> occupied = Stream.generate(Ranges::new).limit(colours).toList();
        boolean isComplete = true;
        for (Candidate candidate : queue) {
            while (candidate.colour < colours && occupied.get(candidate.colour).overlaps(candidate.ranges)) {
                candidate.colour++;
            }
            if (candidate.colour < colours) {
                occupied.get(candidate.colour).addAll(candidate.ranges);
            } else if (Double.isInfinite(candidate.priority)) {
                throw new IllegalStateException("no register is left for " + candidate.members);
            } else {
                candidate.members.forEach(member -> splitter.split(member, uses));
                isComplete = false;
            }
        }
        return isComplete;
    }

    /** The registers of the colours, and spill slots for all else. */
    Allocation allocation(int registers) {
        int[] registerByColour = new int[registers];
        Arrays.fill(registerByColour, Allocation.NO_REGISTER);
        BitSet taken = new BitSet();
        int slot = 0;
        for (Parameter parameter : function.entry().parameters()) {
            Candidate candidate = candidates.get(groups.idOf(parameter));
            if (candidate != null) {
                registerByColour[candidate.colour] = slot;
                taken.set(slot);
            }
            slot += parameter.type().slots();
        }
        for (int colour = 0; colour < registers; colour++) {
            if (registerByColour[colour] == Allocation.NO_REGISTER) {
                registerByColour[colour] = taken.nextClearBit(0);
                taken.set(registerByColour[colour]);
            }
        }
        BinPacking packing = new BinPacking(function, liveRanges, groups);
        for (Candidate candidate : candidates.values()) {
            packing.assign(candidate.members.get(0), registerByColour[candidate.colour]);
        }
        return packing.packRest(function, registers);
    }
}
