package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.known.Effects;
import dev.unstack.translator.known.PathFacts;
import dev.unstack.translator.memory.Writes;
import dev.unstack.translator.rewrite.Graphs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Moves what every round of a loop computes alike to just before the loop, and on out of the loops around it.
 *
 * <p>An instruction that cannot fail moves from any block that runs on each round. One that can throw moves only from
 * the top of the header, with nothing visible before it: it would have been the first thing to happen anyway.
 */
final class LoopInvariantMotion implements Pass {
    /** How many loops one instruction may leave; the bound keeps deep nests linear. */
    private static final int MAX_LEVELS = 4;

    @Override
    public String name() {
        return "licm";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        if (function.blocks().size() == 1 || context.loops().innermostFirst().isEmpty()) {
            return false;
        }
        boolean changed = Graphs.addPreheaders(function, context.loops());
        Walk walk = new Walk(function, context);
        for (Block block : context.dominators().preorder()) {
            changed |= walk.visit(block);
        }
        return changed;
    }

    /**
     * What matters about one loop.
     *
     * @param lastCommon the last block that every round passes through
     */
    private record Destination(Block preheader, Block lastCommon, Writes writes) {}

    private static final class Walk {
        private final Dominators dominators;
        private final Loops loops;

        private final Effects effects;
        private final PathFacts facts;
        private final Map<Loop, Destination> destinations = new HashMap<>();

        Walk(Function function, PassContext context) {
            dominators = context.dominators();
            loops = context.loops();

            effects = context.effects();
            facts = new PathFacts(function, context.dominators(), context.effects());
            Map<Loop, Writes> writes = Writes.byLoop(loops, effects);
            for (Loop loop : loops.innermostFirst()) {
                Edge entry = Graphs.entryOf(loop);
                if (entry != null) {
                    Writes written = Objects.requireNonNull(writes.get(loop));
                    destinations.put(loop, new Destination(entry.source(), lastCommonBlock(loop), written));
                }
            }
        }

        private Block lastCommonBlock(Loop loop) {
            Block common = null;
            for (Edge edge : loop.header().predecessors()) {
                if (loop.contains(edge.source())) {
                    common = common == null ? edge.source() : common;
                    while (!dominators.dominates(common, edge.source())) {
                        common = Objects.requireNonNull(dominators.immediateDominator(common));
                    }
                }
            }
            return Objects.requireNonNull(common);
        }

        boolean visit(Block block) {
            facts.enter(block);
            Loop loop = loops.loopOf(block);
            boolean isAtTop =
                    loop != null && loop.header() == block && block.handlers().isEmpty();
            boolean hasRead = false;
            boolean changed = false;
            for (Instruction instruction : block.instructions()) {
                // An initialiser could change what has been read.
                isAtTop &= !(hasRead && instruction.opcode() == Opcode.INITIALISE);
                boolean moved = false;
                for (int level = 0;
                        loop != null && level < MAX_LEVELS && hoist(instruction, isAtTop && !moved);
                        level++) {
                    moved = true;
                }
                isAtTop = isAtTop && (moved || cannotFail(instruction, block));
                hasRead |= !moved && instruction.opcode().has(Effect.READS);
                facts.pass(instruction);
                changed |= moved;
            }
            return changed;
        }

        private boolean hoist(Instruction instruction, boolean isAtTop) {
            Loop loop = loops.loopOf(instruction.block());
            Destination destination = loop == null ? null : destinations.get(loop);
            if (loop == null
                    || destination == null
                    || !dominators.dominates(instruction.block(), destination.lastCommon)
                    || !isInvariant(instruction, loop, destination.writes)) {
                return false;
            }
            Block preheader = destination.preheader;
            if (!cannotFail(instruction, preheader)
                    && !(isAtTop && preheader.handlers().isEmpty())) {
                return false;
            }
            preheader.append(instruction);
            return true;
        }

        private boolean isInvariant(Instruction instruction, Loop loop, Writes writes) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Variable operand && loop.contains(operand.block())) {
                    return false;
                }
            }
            return switch (instruction.opcode()) {
                case ARRAYLENGTH, CHECKCAST, INSTANCEOF, NULL_CHECK, INITIALISE -> true;
                default ->
                    instruction.opcode().has(Effect.READS)
                            ? !writes.affect(instruction) || effects.stableField(instruction) != null
                            : instruction.opcode().category() == Category.ARITHMETIC;
            };
        }

        /** Whether an instruction is invisible if it runs at the end of a block. */
        private boolean cannotFail(Instruction instruction, Block at) {
            return effects.onlyReads(instruction)
                    && (!Effects.dereferences(instruction)
                            || (facts.isNonNull(instruction.operand(0), at) && facts.isTypeSafe(instruction, at)));
        }
    }
}
