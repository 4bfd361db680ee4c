package dev.unstack.translator.rewrite;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Small edits of the control-flow graph that several passes make. */
public final class Graphs {
    private Graphs() {}

    /** Replaces a block's branch or switch with a jump along one of its edges. */
    public static void takeOnly(Block block, int successor) {
        block.jump(block.terminator().origin(), block.successors().get(successor));
    }

    public static boolean endsInJump(Block block) {
        return block.terminator().opcode() == Opcode.GOTO;
    }

    public static Instruction first(Block block) {
        return Objects.requireNonNull(block.first());
    }

    public static boolean isHandler(Block block) {
        return first(block).opcode() == Opcode.CATCH;
    }

    public static boolean holdsOnlyTerminator(Block block) {
        return block.first() == block.terminator();
    }

    /** The ordinary edge that is the only way into a block, or null. */
    public static @Nullable Edge onlyWayInto(Block block) {
        ReadOnlyList<Edge> edges = block.predecessors();
        return edges.size() == 1 && !edges.get(0).isHandler() ? edges.get(0) : null;
    }

    public static int size(Block block) {
        int size = 0;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            size++;
        }
        return size;
    }

    /** A value of an edge's target, as it is for control that comes along this edge. */
    public static Value seenFrom(Edge edge, Value value) {
        return value instanceof Parameter parameter && parameter.block() == edge.target()
                ? edge.argument(parameter.index())
                : value;
    }

    /** Leads an edge past its target, straight to where one of that block's own edges goes. */
    public static void bypass(Edge edge, Edge onward) {
        Value[] arguments = onward.arguments();
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = seenFrom(edge, arguments[i]);
        }
        edge.redirect(onward.target(), arguments);
    }

    public static boolean areAlike(Edge first, Edge second) {
        boolean areAlike = first.target() == second.target();
        for (int i = 0; areAlike && i < first.argumentCount(); i++) {
            areAlike = first.argument(i).equals(second.argument(i));
        }
        return areAlike;
    }

    /** Gives a block the handlers of another, after any that it has. */
    public static void copyHandlers(Block from, Block to) {
        for (int i = 0; i < from.handlers().size(); i++) {
            to.addHandler(from.handlers().get(i).copy());
        }
    }

    /** Removes what cutting edges has left behind. */
    public static void tidy(Function function) {
        function.removeUnreachableBlocks();
        function.pruneParameters();
    }

    /** The one edge that enters a loop from outside, if it is a jump; otherwise null. */
    public static @Nullable Edge entryOf(Loop loop) {
        Edge entry = null;
        for (Edge edge : loop.header().predecessors()) {
            if (!loop.contains(edge.source())) {
                if (entry != null || edge.isHandler() || !endsInJump(edge.source())) {
                    return null;
                }
                entry = edge;
            }
        }
        return entry;
    }

    /**
     * Gives each loop an {@link #entryOf entry}, unless it starts at a handler.
     *
     * @return whether any block had to be made
     */
    public static boolean addPreheaders(Function function, Loops loops) {
        Block[] previous = null;
        for (Loop loop : loops.innermostFirst()) {
            if (entryOf(loop) == null && !isHandler(loop.header())) {
                previous = previous != null ? previous : previousInLayout(function);
                addPreheader(loop, function.newBlockAfter(previous[loop.header().id()]));
            }
        }
        return previous != null;
    }

    private static Block[] previousInLayout(Function function) {
        Block[] previous = new Block[function.blockLimit()];
        ReadOnlyList<Block> layout = function.blocks();
        for (int i = 1; i < layout.size(); i++) {
            previous[layout.get(i).id()] = layout.get(i - 1);
        }
        return previous;
    }

    private static void addPreheader(Loop loop, Block preheader) {
        Block header = loop.header();
        List<Edge> entries = new ArrayList<>();
        for (Edge edge : header.predecessors()) {
            if (!loop.contains(edge.source())) {
                entries.add(edge);
            }
        }
        Value[] passed = entries.get(0).arguments();
        if (entries.size() == 1) {
            entries.get(0).redirect(preheader);
        } else {
            for (int i = 0; i < passed.length; i++) {
                passed[i] = addParameterLike(header.parameters().get(i), preheader);
            }
            for (Edge edge : entries) {
                edge.redirect(preheader, edge.arguments());
            }
        }
        preheader.jump(first(header).origin(), new Edge(header, passed));
    }

    /** Gives a block a parameter with the type and the source name of a variable. */
    public static Parameter addParameterLike(Variable model, Block block) {
        Parameter parameter = block.addParameter(model.type());
        parameter.setName(model.name());
        return parameter;
    }
}
