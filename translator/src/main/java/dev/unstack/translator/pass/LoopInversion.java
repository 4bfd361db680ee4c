package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.rewrite.Confinement;
import dev.unstack.translator.rewrite.Copier;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns {@code while (test) body} into {@code if (test) do body while (test)}. Each round then saves a jump, and the
 * body is known to run once the loop is entered, which lets {@link LoopInvariantMotion} hoist what can throw.
 */
final class LoopInversion implements Pass {
    /** The longest test that is copied, in instructions. */
    private static final int MAX_TEST_SIZE = 8;

    @Override
    public String name() {
        return "invert";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        if (function.blocks().size() < 3 || testsAtTop(context.loops()).isEmpty()) {
            return false;
        }
        Graphs.addPreheaders(function, context.loops());
        Loops loops = context.loops();
        Map<Block, Edge> entries = new HashMap<>();
        List<Block> tests = testsAtTop(loops);
        for (Block test : tests) {
            entries.put(test, Objects.requireNonNull(Graphs.entryOf(Objects.requireNonNull(loops.loopOf(test)))));
        }
        tests = Confinement.confine(function, context.dominators(), tests);
        Copier copier = new Copier(function, function, null);
        for (Block test : tests) {
            copyOnto(Objects.requireNonNull(entries.get(test)), copier);
        }
        moveBelowBodies(function, tests);
        function.pruneParameters();
        return true;
    }

    /** The headers that do little but decide whether to leave, of the loops that close with a jump. */
    private static List<Block> testsAtTop(Loops loops) {
        List<Block> tests = new ArrayList<>();
        for (Loop loop : loops.innermostFirst()) {
            Block header = loop.header();
            ReadOnlyList<Edge> edges = header.successors();
            if (header.terminator().opcode().isConditional()
                    && loop.contains(edges.get(0).target())
                            != loop.contains(edges.get(1).target())
                    && isCheapToCopy(header)
                    && closesWithJump(loop)) {
                tests.add(header);
            }
        }
        return tests;
    }

    private static boolean isCheapToCopy(Block header) {
        for (Instruction instruction : header.instructions()) {
            // The two copies of a new would meet in one parameter before the object is constructed.
            Opcode opcode = instruction.opcode();
            if (opcode == Opcode.CATCH || opcode == Opcode.NEW || opcode.has(Effect.SYNCHRONISES)) {
                return false;
            }
        }
        return Graphs.size(header) <= MAX_TEST_SIZE;
    }

    private static boolean closesWithJump(Loop loop) {
        for (Edge edge : loop.header().predecessors()) {
            if (loop.contains(edge.source()) && Graphs.endsInJump(edge.source())) {
                return true;
            }
        }
        return false;
    }

    private static void copyOnto(Edge entry, Copier copier) {
        Block test = entry.target();
        for (Parameter parameter : test.parameters()) {
            copier.map(parameter, entry.argument(parameter.index()));
        }
        Block copy = test.function().newBlockAfter(entry.source());
        copier.copyContents(test, copy);
        entry.redirect(copy);
    }

    /** Puts each test right after the last block that leads to it. */
    private static void moveBelowBodies(Function function, List<Block> tests) {
        ReadOnlyList<Block> layout = function.blocks();
        int[] position = new int[function.blockLimit()];
        for (int i = 0; i < layout.size(); i++) {
            position[layout.get(i).id()] = i;
        }
        Block[] follower = new Block[function.blockLimit()];
        boolean[] isMoved = new boolean[function.blockLimit()];
        for (Block test : tests) {
            Block last = null;
            for (Edge edge : test.predecessors()) {
                Block source = edge.source();
                if (Graphs.endsInJump(source) && (last == null || position[source.id()] > position[last.id()])) {
                    last = source;
                }
            }
            follower[Objects.requireNonNull(last).id()] = test;
            isMoved[test.id()] = true;
        }
        List<Block> order = new ArrayList<>(layout.size());
        for (Block block : layout) {
            if (!isMoved[block.id()]) {
                order.add(block);
            }
            if (follower[block.id()] != null) {
                order.add(follower[block.id()]);
            }
        }
        function.setLayout(order);
    }
}
