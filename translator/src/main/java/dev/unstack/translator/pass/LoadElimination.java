package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.known.Effects;
import dev.unstack.translator.memory.KnownLocation;
import dev.unstack.translator.memory.Writes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reuses the value that a field or an array element was last seen to have, by a load or by a store. That access has
 * also made the null and bounds checks.
 *
 * <p>It solves available expressions in one sweep: a loop header keeps what its loop {@link Writes writes} nowhere.
 * Calls, monitors, volatile accesses and class initialisation forget everything, which is what the memory model asks.
 * That includes final fields, since reflection can write them.
 */
final class LoadElimination implements Pass {
    /** How many locations are remembered at a time; the bound keeps the sweep linear. */
    private static final int MAX_LOCATIONS = 24;

    @Override
    public String name() {
        return "loads";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        int accesses = 0;
        for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                accesses += isAccess(at) ? 1 : 0;
            }
        }
        return accesses > 1 && new Sweep(function, context).run();
    }

    private static boolean isAccess(Instruction instruction) {
        return instruction.opcode().has(Effect.READS) || instruction.opcode().has(Effect.WRITES);
    }

    private static final class Sweep {
        private final Function function;
        private final PassContext context;
        private final Effects effects;
        private final List<@Nullable List<KnownLocation>> knownAtEnd;
        private @Nullable Map<Loop, Writes> loopWrites;
        private boolean changed;

        Sweep(Function function, PassContext context) {
            this.function = function;
            this.context = context;
            effects = context.effects();
            knownAtEnd = new ArrayList<>(Collections.nCopies(function.blockLimit(), null));
        }

        boolean run() {
            for (Block block : function.reversePostorder()) {
                List<KnownLocation> known = knownAtStart(block);
                for (Instruction instruction : block.instructions()) {
                    if (isAccess(instruction)) {
                        visitAccess(instruction, known);
                    } else if (!known.isEmpty() && effects.isBarrier(instruction)) {
                        known.clear();
                    }
                }
                knownAtEnd.set(block.id(), known);
            }
            return changed;
        }

        private List<KnownLocation> knownAtStart(Block block) {
            List<KnownLocation> known = null;
            boolean hasBackEdge = false;
            for (Edge edge : block.predecessors()) {
                List<KnownLocation> arriving = knownAtEnd.get(edge.source().id());
                if (edge.isHandler()
                        || (arriving == null && !context.dominators().dominates(block, edge.source()))) {
                    return new ArrayList<>();
                }
                if (arriving == null) {
                    hasBackEdge = true;
                } else if (known == null) {
                    known = new ArrayList<>(arriving);
                } else {
                    keepCommon(known, arriving);
                }
            }
            if (known != null && hasBackEdge && !known.isEmpty()) {
                forgetWrittenInLoop(block, known);
            }
            return known != null ? known : new ArrayList<>();
        }

        /** A value that arrives on every edge is defined on every path, so it dominates the join. */
        private static void keepCommon(List<KnownLocation> known, List<KnownLocation> arriving) {
            for (int i = known.size() - 1; i >= 0; i--) {
                KnownLocation other = find(known.get(i), arriving);
                if (other == null || !other.value().equals(known.get(i).value())) {
                    known.remove(i);
                }
            }
        }

        private void forgetWrittenInLoop(Block header, List<KnownLocation> known) {
            if (loopWrites == null) {
                loopWrites = Writes.byLoop(context.loops(), effects);
            }
            Writes writes =
                    Objects.requireNonNull(loopWrites.get(context.loops().loopOf(header)));
            for (int i = known.size() - 1; i >= 0; i--) {
                if (writes.affect(known.get(i).access())) {
                    known.remove(i);
                }
            }
        }

        private void visitAccess(Instruction access, List<KnownLocation> known) {
            KnownLocation location = KnownLocation.after(access, effects);
            KnownLocation earlier = location != null && access.hasResult() ? find(location, known) : null;
            if (earlier != null) {
                access.replaceWith(earlier.value());
                changed = true;
                return;
            }
            if (location == null
                    || (location.load() == Opcode.GETSTATIC && !known.isEmpty() && effects.isBarrier(access))) {
                known.clear();
            }
            if (location != null) {
                remember(location, known);
            }
        }

        private static void remember(KnownLocation location, List<KnownLocation> known) {
            for (int i = known.size() - 1; i >= 0 && !location.access().hasResult(); i--) {
                if (known.get(i).mayOverlap(location)) {
                    known.remove(i);
                }
            }
            if (location.holdsValueExactly()) {
                if (known.size() == MAX_LOCATIONS) {
                    known.remove(0);
                }
                known.add(location);
            }
        }

        private static @Nullable KnownLocation find(KnownLocation location, List<KnownLocation> known) {
            for (int i = 0; i < known.size(); i++) {
                if (known.get(i).isSameAs(location)) {
                    return known.get(i);
                }
            }
            return null;
        }
    }
}
