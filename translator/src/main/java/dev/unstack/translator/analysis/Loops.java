package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.ReadOnlyList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The natural loops of a function and how they nest. Inner loops are found first and then stepped over as one node, so
 * that each block is visited once. A cycle with two ways in (an irreducible loop) is not a natural loop.
 */
public final class Loops {
    private final Dominators dominators;
    private final Loop[] innermostById;
    private final List<Loop> innermostFirst = new ArrayList<>();
    // Union-find from a block to the header of the outermost loop found around it so far.
    private final Block[] enclosingHeader;

    private Loops(Function function, Dominators dominators) {
        this.dominators = dominators;
        innermostById = new Loop[function.blockLimit()];
        enclosingHeader = new Block[function.blockLimit()];
        ReadOnlyList<Block> order = function.reversePostorder();
        for (int i = order.size() - 1; i > 0; i--) {
            if (order.get(i).predecessors().size() > 1 && isHeader(order.get(i))) {
                discover(order.get(i));
            }
        }
        numberNests();
        for (int i = 0; i < order.size(); i++) {
            Loop loop = innermostById[order.get(i).id()];
            if (loop != null) {
                loop.ownBlocks.add(order.get(i));
            }
        }
    }

    /** {@return the loops of a function, given its current dominators} */
    public static Loops of(Function function, Dominators dominators) {
        return new Loops(function, dominators);
    }

    private boolean isHeader(Block block) {
        for (int i = 0; i < block.predecessors().size(); i++) {
            if (comesFromBelow(block.predecessors().get(i), block)) {
                return true;
            }
        }
        return false;
    }

    private boolean comesFromBelow(Edge edge, Block header) {
        return dominators.isReachable(edge.source()) && dominators.dominates(header, edge.source());
    }

    private void discover(Block header) {
        Loop loop = new Loop(header, innermostById);
        innermostFirst.add(loop);
        innermostById[header.id()] = loop;
        ArrayDeque<Block> pending = new ArrayDeque<>();
        pending.add(header);
        while (!pending.isEmpty()) {
            for (Edge edge : pending.pop().predecessors()) {
                Block source = outermostHeader(edge.source());
                if (comesFromBelow(edge, header) && !source.equals(header)) {
                    adopt(loop, source);
                    pending.push(source);
                }
            }
        }
    }

    private void adopt(Loop loop, Block block) {
        enclosingHeader[block.id()] = loop.header();
        Loop inner = innermostById[block.id()];
        if (inner == null) {
            innermostById[block.id()] = loop;
        } else {
            inner.parent = loop;
            loop.nestSize += inner.nestSize;
        }
    }

    private Block outermostHeader(Block block) {
        Block root = block;
        while (enclosingHeader[root.id()] != null) {
            root = enclosingHeader[root.id()];
        }
        for (Block step = block; !step.equals(root); ) {
            Block next = enclosingHeader[step.id()];
            enclosingHeader[step.id()] = root;
            step = next;
        }
        return root;
    }

    private void numberNests() {
        int nextOutermostNumber = 0;
        for (int i = innermostFirst.size() - 1; i >= 0; i--) {
            Loop loop = innermostFirst.get(i);
            if (loop.parent == null) {
                loop.depth = 1;
                loop.number = nextOutermostNumber;
                nextOutermostNumber += loop.nestSize;
            } else {
                loop.depth = loop.parent.depth + 1;
                loop.number = loop.parent.nextInnerNumber;
                loop.parent.nextInnerNumber += loop.nestSize;
            }
            loop.nextInnerNumber = loop.number + 1;
        }
    }

    /** {@return all the loops, each before any loop around it} */
    public List<Loop> innermostFirst() {
        return Collections.unmodifiableList(innermostFirst);
    }

    /** {@return the innermost loop that a block is in, or null} */
    public @Nullable Loop loopOf(Block block) {
        return block.id() < innermostById.length ? innermostById[block.id()] : null;
    }

    /** {@return the number of loops around a block} */
    public int depth(Block block) {
        Loop loop = loopOf(block);
        return loop == null ? 0 : loop.depth;
    }
}
