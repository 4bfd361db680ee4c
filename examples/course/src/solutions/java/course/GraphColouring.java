package course;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.allocate.Spilling;
import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Liveness;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.analysis.Uses;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Colours the interference graph greedily, the most used variables first. It spills the rest, and starts again. */
public final class GraphColouring implements Allocator {
    @Override
    public Allocation allocate(Function function, int registers) {
        Map<Variable, Integer> fixed = Spilling.copyParameters(function);
        int nextSlot = Math.max(registers, function.method().parameterSlots());
        Map<Variable, Double> weights = weights(function);
        while (true) {
            Map<Variable, Set<Variable>> neighbours = interference(function);
            Map<Variable, Integer> places = new HashMap<>(fixed);
            List<Variable> order = function.variables();
            order.removeIf(fixed::containsKey);
            // What spilling has left has no weight. It lives for one instruction, and must have a register.
            order.sort(Comparator.comparing(variable -> -weights.getOrDefault(variable, Double.MAX_VALUE)));
            List<Variable> uncoloured = new ArrayList<>();
            for (Variable variable : order) {
                int colour = lowestFree(neighbours.get(variable), places, registers);
                if (colour < registers) {
                    places.put(variable, colour);
                } else {
                    uncoloured.add(variable);
                }
            }
            if (uncoloured.isEmpty()) {
                return Allocation.of(function, places);
            }
            uncoloured.forEach(weights::remove);
            for (Variable spilled : Spilling.spill(function, uncoloured)) {
                fixed.put(spilled, nextSlot++);
            }
        }
    }

    private static int lowestFree(Set<Variable> neighbours, Map<Variable, Integer> places, int registers) {
        BitSet taken = new BitSet();
        neighbours.forEach(neighbour -> taken.set(places.getOrDefault(neighbour, registers)));
        return taken.nextClearBit(0);
    }

    /** How often each variable is written and read, if every loop runs ten times. */
    private static Map<Variable, Double> weights(Function function) {
        Loops loops = Loops.of(function, Dominators.of(function));
        Uses uses = Uses.of(function);
        Map<Variable, Double> weights = new HashMap<>();
        for (Variable variable : function.variables()) {
            List<Block> blocks = new ArrayList<>(List.of(variable.block()));
            uses.instructions(variable).forEach(user -> blocks.add(user.block()));
            uses.edges(variable).forEach(edge -> blocks.add(edge.source()));
            weights.put(
                    variable,
                    blocks.stream()
                            .mapToDouble(block -> Math.pow(10, loops.depth(block)))
                            .sum());
        }
        return weights;
    }

    private static Map<Variable, Set<Variable>> interference(Function function) {
        Liveness liveness = Liveness.of(function);
        Map<Variable, Set<Variable>> neighbours = new HashMap<>();
        function.variables().forEach(variable -> neighbours.put(variable, new HashSet<>()));
        for (Block block : function.blocks()) {
            List<Variable> arriving = new ArrayList<>(block.parameters());
            if (block.first().opcode() == Opcode.CATCH) {
                arriving.add(block.first());
            }
            for (Variable variable : arriving) {
                separate(variable, arriving, neighbours);
                separate(variable, liveness.variables(liveness.liveIn(block)), neighbours);
            }
            liveness.facts().afterEach(block).forEach((instruction, live) -> {
                if (instruction.hasResult()) {
                    separate(instruction, liveness.variables(live), neighbours);
                }
            });
        }
        return neighbours;
    }

    private static void separate(Variable written, List<Variable> live, Map<Variable, Set<Variable>> neighbours) {
        for (Variable other : live) {
            if (other != written) {
                neighbours.get(written).add(other);
                neighbours.get(other).add(written);
            }
        }
    }
}
