package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders the blocks so that the most frequent jumps fall through, by the bottom-up chaining of Pettis and Hansen
 * ("Profile Guided Code Positioning", 1990). Chains keep their order from the source, except that cold ones go last.
 *
 * <p>One departure: to an interpreter a taken branch costs no more than one that falls through. An edge is therefore
 * weighed by the jumps that it saves, and not by how often it is taken.
 */
final class BlockLayout implements Pass {
    private static final double COLD = 0.004;

    @Override
    public String name() {
        return "layout";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        ReadOnlyList<Block> blocks = function.blocks();
        if (blocks.size() < 3) {
            return false;
        }
        Frequencies frequencies = context.frequencies();
        Chains chains = new Chains(function);
        for (Link link : linksOf(blocks, frequencies)) {
            chains.join(link.edge.source(), link.edge.target());
        }
        List<Block> order = new ArrayList<>(blocks.size());
        List<Block> cold = new ArrayList<>();
        for (Block block : blocks) {
            chains.appendIfFirst(block, frequencies.of(block) < COLD ? cold : order);
        }
        order.addAll(cold);
        function.setLayout(order);
        return !order.equals(blocks);
    }

    /** An edge that could fall through. Ties go to the hotter edge, and then to the one that comes first. */
    private record Link(Edge edge, double saving, double frequency) implements Comparable<Link> {
        @Override
        public int compareTo(Link other) {
            int bySaving = Double.compare(other.saving, saving);
            return bySaving != 0 ? bySaving : Double.compare(other.frequency, frequency);
        }
    }

    private static List<Link> linksOf(ReadOnlyList<Block> blocks, Frequencies frequencies) {
        List<Link> links = new ArrayList<>();
        for (Block block : blocks) {
            ReadOnlyList<Edge> edges = block.successors();
            if (Graphs.endsInJump(block)) {
                links.add(new Link(edges.get(0), frequencies.of(block), frequencies.of(block)));
            } else if (block.terminator().opcode().isConditional()) {
                links.add(linkOfBranch(edges.get(1), edges.get(0), frequencies));
                links.add(linkOfBranch(edges.get(0), edges.get(1), frequencies));
            }
        }
        Collections.sort(links);
        return links;
    }

    /**
     * A branch with no edge that falls through needs a jump on its colder one. Where the other edge's target is its
     * alone, it loses nothing by leaving this target to a rival.
     */
    private static Link linkOfBranch(Edge edge, Edge other, Frequencies frequencies) {
        boolean yields = edge.target().predecessors().size() > 1
                && other.target().predecessors().size() == 1;
        double saving = yields ? 0 : Math.min(frequencies.of(edge), frequencies.of(other));
        return new Link(edge, saving, frequencies.of(edge));
    }

    /** Runs of blocks that fall into each other. */
    private static final class Chains {
        private final @Nullable Block[] next;
        private final boolean[] hasPrevious;

        /** For a block at either end of a chain, the one at the other end. */
        private final Block[] otherEnd;

        Chains(Function function) {
            next = new Block[function.blockLimit()];
            hasPrevious = new boolean[function.blockLimit()];
            otherEnd = new Block[function.blockLimit()];
            for (Block block : function.blocks()) {
                otherEnd[block.id()] = block;
            }
        }

        /** Lets one block fall into another, if the first ends a chain and the second starts a different one. */
        void join(Block source, Block target) {
            if (next[source.id()] == null && !hasPrevious[target.id()] && otherEnd[source.id()] != target) {
                Block first = otherEnd[source.id()];
                Block last = otherEnd[target.id()];
                otherEnd[first.id()] = last;
                otherEnd[last.id()] = first;
                next[source.id()] = target;
                hasPrevious[target.id()] = true;
            }
        }

        void appendIfFirst(Block first, List<Block> order) {
            for (Block block = hasPrevious[first.id()] ? null : first; block != null; block = next[block.id()]) {
                order.add(block);
            }
        }
    }
}
