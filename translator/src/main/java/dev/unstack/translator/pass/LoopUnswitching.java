package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.rewrite.Confinement;
import dev.unstack.translator.rewrite.Copier;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Asks the guards of an innermost loop once, before it, where their receivers do not change. This is the unswitching of
 * Allen and Cocke ("A Catalogue of Optimizing Transformations", 1971), for all those guards at once.
 *
 * <p>If all hold, the loop runs without them and without the calls behind them, which hid every field from the other
 * passes. If one fails, a copy runs that makes the calls. The copy has none of their inlined bodies, so it is short.
 */
final class LoopUnswitching implements Pass {
    /** How many instructions may be copied for each guard that leaves the loop. */
    private static final int SIZE_PER_GUARD = 32;

    /** A larger loop is left alone; the bound keeps the work linear. */
    private static final int MAX_BLOCKS = 128;

    /** A rarer guard stays. Its receiver may well be null, which would send every round through the copy. */
    private static final double MIN_SHARE_OF_ROUNDS = 0.3;

    @Override
    public String name() {
        return "unswitch";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        if (!hasGuard(function) || plansFor(context).isEmpty()) {
            return false;
        }
        Graphs.addPreheaders(function, context.loops());
        List<Plan> plans = plansFor(context);
        List<Loop> loops = new ArrayList<>();
        for (Plan plan : plans) {
            loops.add(plan.loop);
        }
        Confinement.confineLoops(function, context.dominators(), loops);
        for (Plan plan : plans) {
            plan.carryOut();
        }
        Graphs.tidy(function);
        return true;
    }

    private static boolean hasGuard(Function function) {
        for (Block block : function.blocks()) {
            if (isGuard(block)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isGuard(Block block) {
        return block.terminator().opcode() == Opcode.IF_SELECTS;
    }

    private static List<Plan> plansFor(PassContext context) {
        Loops loops = context.loops();
        Set<Loop> outer = new HashSet<>();
        List<Plan> plans = new ArrayList<>();
        for (Loop loop : loops.innermostFirst()) {
            outer.add(loop.parent());
            if (!outer.contains(loop) && loop.ownBlocks().size() <= MAX_BLOCKS && !Graphs.isHandler(loop.header())) {
                Plan plan = new Plan(loop, context);
                if (plan.pays()) {
                    plans.add(plan);
                }
            }
        }
        return plans;
    }

    /** What is to become of one loop. */
    private static final class Plan {
        private final Loop loop;
        private final Set<Block> guards = new LinkedHashSet<>();

        /** The blocks that run when those guards fail, each after its dominators. */
        private final Set<Block> copied = new LinkedHashSet<>();

        Plan(Loop loop, PassContext context) {
            this.loop = loop;
            Frequencies frequencies = context.frequencies();
            for (Block block : loop.ownBlocks()) {
                if (isGuard(block)
                        && frequencies.of(block) >= MIN_SHARE_OF_ROUNDS * frequencies.of(loop.header())
                        && isInvariant(block)
                        && context.effects().isTypeSafeAnywhere(block.terminator())) {
                    guards.add(block);
                }
            }
            if (!guards.isEmpty()) {
                findCopied();
            }
        }

        private void findCopied() {
            List<Block> reached = new ArrayList<>(List.of(loop.header()));
            copied.add(loop.header());
            for (int i = 0; i < reached.size(); i++) {
                Block block = reached.get(i);
                for (int e = guards.contains(block) ? 1 : 0; e < block.exitCount(); e++) {
                    Block target = block.exit(e).target();
                    if (loop.contains(target) && copied.add(target)) {
                        reached.add(target);
                    }
                }
            }
        }

        private boolean isInvariant(Block guard) {
            return guard.terminator().operand(0) instanceof Variable receiver && !loop.contains(receiver.block());
        }

        boolean pays() {
            int size = 0;
            for (Block block : copied) {
                for (Instruction instruction : block.instructions()) {
                    // A compiler of this code wants each lock taken and each object made in one place.
                    if (instruction.opcode() == Opcode.NEW
                            || instruction.opcode().has(Effect.SYNCHRONISES)) {
                        return false;
                    }
                    size += instruction.opcode() == Opcode.GOTO ? 0 : 1;
                }
            }
            return !guards.isEmpty() && size <= SIZE_PER_GUARD * guards.size();
        }

        void carryOut() {
            Edge entry = Objects.requireNonNull(Graphs.entryOf(loop));
            Block slow = copyLoop();
            List<Instruction> asked = new ArrayList<>();
            for (Block guard : guards) {
                if (!isAmong(guard.terminator(), asked)) {
                    asked.add(guard.terminator());
                    askOn(entry, guard.terminator(), slow);
                }
            }
            for (Block guard : guards) {
                Graphs.takeOnly(guard, 0);
            }
        }

        private static boolean isAmong(Instruction guard, List<Instruction> others) {
            for (Instruction other : others) {
                if (other.operand(0) == guard.operand(0) && other.symbol().equals(guard.symbol())) {
                    return true;
                }
            }
            return false;
        }

        /** Puts a guard in front of the jump that enters the loop. */
        private static void askOn(Edge entry, Instruction guard, Block slow) {
            Block block = entry.source();
            Block next = block.splitBefore(block.terminator());
            Instruction copy =
                    block.function().newInstruction(guard.opcode(), guard.symbol(), guard.origin(), guard.operands());
            block.terminate(copy, new Edge(next), new Edge(slow, entry.arguments()));
        }

        private Block copyLoop() {
            Function function = loop.header().function();
            Copier copier = new Copier(function, function, null);
            for (Block block : copied) {
                Block copy = function.newBlock();
                copier.map(block, copy);
                for (Parameter parameter : block.parameters()) {
                    copier.map(parameter, Graphs.addParameterLike(parameter, copy));
                }
            }
            for (Block block : copied) {
                copier.copyContents(block, copier.blockFor(block));
                if (guards.contains(block)) {
                    Graphs.takeOnly(copier.blockFor(block), 1);
                }
            }
            return copier.blockFor(loop.header());
        }
    }
}
