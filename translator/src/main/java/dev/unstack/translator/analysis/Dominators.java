package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.ReadOnlyList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dominator tree, by Cooper, Harvey and Kennedy ("A Simple, Fast Dominance Algorithm", 2001).
 *
 * <p>One departure: a block dominates another only if it <em>runs to its end</em> on every path there. A handler edge
 * therefore counts as leaving from its source's immediate dominator. So whatever a dominator computed or checked holds
 * in the blocks below it, and passes need no special case for exceptions.
 */
public final class Dominators {
    private static final int NONE = -1;

    // Blocks are known by their rank in reverse postorder, in which a dominator precedes what it dominates.
    private final ReadOnlyList<Block> blocks;
    private final int[] rankById;
    private final int[] parent;
    private final int[] preorderIndex;
    private final int[] subtreeSize;
    private final Block[] preorder;
    private @Nullable List<List<Block>> frontiers;

    private Dominators(Function function) {
        blocks = function.reversePostorder();
        rankById = new int[function.blockLimit()];
        Arrays.fill(rankById, NONE);
        for (int rank = 0; rank < blocks.size(); rank++) {
            rankById[blocks.get(rank).id()] = rank;
        }
        parent = new int[blocks.size()];
        preorderIndex = new int[blocks.size()];
        subtreeSize = new int[blocks.size()];
        preorder = new Block[blocks.size()];
        findParents();
        numberTree();
    }

    /** {@return the dominators of a function's reachable blocks} */
    public static Dominators of(Function function) {
        return new Dominators(function);
    }

    private void findParents() {
        Arrays.fill(parent, 1, parent.length, NONE);
        int[] visitedBy = new int[parent.length];
        int visit = 0;
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int rank = 1; rank < parent.length; rank++) {
                int common = commonDominator(blocks.get(rank).predecessors(), visitedBy, ++visit);
                changed |= common != parent[rank];
                parent[rank] = common;
            }
        }
    }

    /** Marking the blocks already climbed through keeps a join of thousands of edges linear. */
    private int commonDominator(ReadOnlyList<Edge> edges, int[] visitedBy, int visit) {
        int common = NONE;
        for (int i = 0; i < edges.size(); i++) {
            int source = rankById[edges.get(i).source().id()];
            if (source == NONE || parent[source] == NONE) {
                continue;
            }
            int other = edges.get(i).isHandler() ? parent[source] : source;
            common = common == NONE ? other : common;
            while (other != common && visitedBy[other] != visit) {
                if (other > common) {
                    visitedBy[other] = visit;
                    other = parent[other];
                } else {
                    visitedBy[common] = visit;
                    common = parent[common];
                }
            }
        }
        return common;
    }

    private void numberTree() {
        Arrays.fill(subtreeSize, 1);
        for (int rank = parent.length - 1; rank > 0; rank--) {
            subtreeSize[parent[rank]] += subtreeSize[rank];
        }
        int[] nextChildIndex = new int[parent.length];
        for (int rank = 0; rank < parent.length; rank++) {
            if (rank > 0) {
                preorderIndex[rank] = nextChildIndex[parent[rank]];
                nextChildIndex[parent[rank]] += subtreeSize[rank];
            }
            nextChildIndex[rank] = preorderIndex[rank] + 1;
            preorder[preorderIndex[rank]] = blocks.get(rank);
        }
    }

    /** {@return whether the block was reachable when the dominators were computed} */
    public boolean isReachable(Block block) {
        return block.id() < rankById.length && rankById[block.id()] != NONE;
    }

    /** {@return the closest other block that dominates a reachable block, or null for the entry} */
    public @Nullable Block immediateDominator(Block block) {
        int rank = rankById[block.id()];
        return rank == 0 ? null : blocks.get(parent[rank]);
    }

    /** {@return the blocks whose immediate dominator is a reachable block, in reverse postorder} */
    public List<Block> children(Block block) {
        int rank = rankById[block.id()];
        List<Block> children = new ArrayList<>();
        int end = preorderIndex[rank] + subtreeSize[rank];
        for (int index = preorderIndex[rank] + 1; index < end; index += subtreeSize[rankById[preorder[index].id()]]) {
            children.add(preorder[index]);
        }
        return children;
    }

    /**
     * {@return the dominance frontier of a reachable block, in reverse postorder} Those are the joins that an edge
     * enters from what it dominates, but that it does not strictly dominate.
     */
    public List<Block> frontier(Block block) {
        if (frontiers == null) {
            frontiers = findFrontiers();
        }
        return Collections.unmodifiableList(frontiers.get(rankById[block.id()]));
    }

    private List<List<Block>> findFrontiers() {
        List<List<Block>> found = new ArrayList<>();
        blocks.forEach(unused -> found.add(new ArrayList<>(0)));
        int[] lastJoin = new int[parent.length];
        for (int join = 1; join < parent.length; join++) {
            for (Edge edge : blocks.get(join).predecessors()) {
                if (!isReachable(edge.source())) {
                    continue;
                }
                int source = rankById[edge.source().id()];
                int rank = edge.isHandler() ? parent[source] : source;
                for (; rank != parent[join] && lastJoin[rank] != join; rank = parent[rank]) {
                    lastJoin[rank] = join;
                    found.get(rank).add(blocks.get(join));
                }
            }
        }
        return found;
    }

    /** {@return whether one reachable block dominates another} Every block dominates itself. */
    public boolean dominates(Block dominator, Block block) {
        int rank = rankById[dominator.id()];
        int distance = preorderIndex[rankById[block.id()]] - preorderIndex[rank];
        return distance >= 0 && distance < subtreeSize[rank];
    }

    /** {@return the reachable blocks, each followed by all that it dominates} Siblings are in reverse postorder. */
    public List<Block> preorder() {
        return List.of(preorder);
    }
}
