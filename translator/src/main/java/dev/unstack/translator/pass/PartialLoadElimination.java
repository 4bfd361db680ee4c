package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.memory.FieldAccesses;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Removes a load of a field whose value is known on the frequent paths to it, by loading it on the rare ones instead.
 * This is partial redundancy elimination (Morel and Renvoise, 1979), made speculative by estimated frequencies, and
 * solved for one load at a time by a short search backwards.
 *
 * <p>It keeps a field in a register round a loop that stores to it, or that makes a call only when a guard fails.
 */
final class PartialLoadElimination implements Pass {
    /** How many blocks the search for one load may cross, and edges follow; the bounds keep the pass linear. */
    private static final int MAX_BLOCKS = 32;

    private static final int MAX_EDGES = 8 * MAX_BLOCKS;

    /** How many earlier accesses are tried as proof that a new load cannot fail. */
    private static final int MAX_PROOFS = 16;

    /** The new loads may run at most this often, for each run of the one that goes. */
    private static final double MAX_COST = 0.75;

    @Override
    public String name() {
        return "pre";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        if (function.blocks().size() < 3 || !loadsFields(function)) {
            return false;
        }
        FieldAccesses accesses = new FieldAccesses(function, context.effects());
        boolean changed = false;
        for (FieldAccesses.Access load : accesses.exposedLoads()) {
            if (load.slot().accesses().size() > 1
                    || context.loops().loopOf(load.instruction().block()) != null) {
                changed |= new Search(load, accesses, context).eliminate();
            }
        }
        if (changed) {
            function.pruneParameters();
        }
        return changed;
    }

    private static boolean loadsFields(Function function) {
        for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                if (at.opcode() == Opcode.GETFIELD || at.opcode() == Opcode.GETSTATIC) {
                    return true;
                }
            }
        }
        return false;
    }

    private static final class Search {
        private final Instruction load;
        private final FieldAccesses.Slot slot;
        private final FieldAccesses accesses;
        private final PassContext context;

        /** The blocks whose start lies on an undisturbed path to the load. */
        private final List<Block> region = new ArrayList<>();

        /** Those of them that a known value reaches. They will carry the field as a parameter. */
        private final List<Block> carriers = new ArrayList<>();

        /** The blocks that lead to a carrier without the value, and so have to load it. */
        private final List<Block> lacking = new ArrayList<>();

        Search(FieldAccesses.Access load, FieldAccesses accesses, PassContext context) {
            this.load = load.instruction();
            this.slot = load.slot();
            this.accesses = accesses;
            this.context = context;
        }

        boolean eliminate() {
            if (!findRegion() || carriers.isEmpty()) {
                return false;
            }
            spreadCarriers();
            if (!carriers.contains(load.block()) || !isWorthwhile()) {
                return false;
            }
            rewrite();
            return true;
        }

        /** Fails at a handler, whose edges cannot say how far their block has got. */
        private boolean findRegion() {
            region.add(load.block());
            int edges = 0;
            for (int i = 0; i < region.size(); i++) {
                Block block = region.get(i);
                for (Edge edge : block.predecessors()) {
                    if (edge.isHandler() || ++edges > MAX_EDGES) {
                        return false;
                    } else if (accesses.valueAtEnd(slot, edge.source()) != null) {
                        addOnce(block, carriers);
                    } else if (region.size() < MAX_BLOCKS && accesses.passesThrough(slot, edge.source())) {
                        addOnce(edge.source(), region);
                    }
                }
            }
            return true;
        }

        private void spreadCarriers() {
            for (int i = 0; i < carriers.size(); i++) {
                Block block = carriers.get(i);
                for (int e = 0; block != load.block() && e < block.successors().size(); e++) {
                    if (region.contains(block.successors().get(e).target())) {
                        addOnce(block.successors().get(e).target(), carriers);
                    }
                }
            }
        }

        private boolean isWorthwhile() {
            Frequencies frequencies = context.frequencies();
            double cost = 0;
            for (Block block : carriers) {
                for (Edge edge : block.predecessors()) {
                    Block source = edge.source();
                    Value value = accesses.valueAtEnd(slot, source);
                    if (value instanceof Literal) {
                        cost += frequencies.of(edge);
                    } else if (value == null && !carriesOn(source) && addOnce(source, lacking)) {
                        cost += canLoadAtEndOf(source) ? frequencies.of(source) : Double.POSITIVE_INFINITY;
                    }
                }
            }
            return cost <= MAX_COST * frequencies.of(load.block());
        }

        private boolean carriesOn(Block block) {
            return block != load.block() && carriers.contains(block);
        }

        /** A new load may run where the old one would not have, so it must be unable to fail. */
        private boolean canLoadAtEndOf(Block block) {
            if (slot.field().isStatic()
                    || (Definitions.isNeverNull(slot.object())
                            && context.effects().isTypeSafeAnywhere(load))) {
                return true;
            }
            for (int i = 0; i < Math.min(slot.accesses().size(), MAX_PROOFS); i++) {
                Instruction earlier = slot.accesses().get(i);
                if (earlier.isPlaced()
                        && earlier != load
                        && context.dominators().dominates(earlier.block(), block)) {
                    return true;
                }
            }
            return false;
        }

        private void rewrite() {
            for (Block block : lacking) {
                Instruction copy =
                        block.function().newInstruction(load.opcode(), load.symbol(), load.origin(), load.operands());
                accesses.add(block.append(copy), slot);
            }
            for (Block block : carriers) {
                slot.atStart().put(block, block.addParameter(load.type()));
            }
            for (Block block : carriers) {
                for (Edge edge : block.predecessors()) {
                    edge.addArgument(Objects.requireNonNull(accesses.valueAtEnd(slot, edge.source())));
                }
            }
            load.replaceWith(Objects.requireNonNull(slot.atStart().get(load.block())));
        }

        private static boolean addOnce(Block block, List<Block> blocks) {
            return !blocks.contains(block) && blocks.add(block);
        }
    }
}
