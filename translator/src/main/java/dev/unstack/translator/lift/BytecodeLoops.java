package dev.unstack.translator.lift;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the loops of some bytecode nest, and which locals each one writes. Inner loops are found first, and then count as
 * one block (Tarjan, "Testing Flow Graph Reducibility", 1974). Blocks are known by their rank.
 */
final class BytecodeLoops {
    private static final int NONE = 0;

    private final List<BytecodeBlock> blocks;
    private final List<List<BytecodeBlock>> predecessors = new ArrayList<>();

    /** For a header, what its whole loop writes; for any other block, what it writes itself. */
    private final BitSet[] written;

    // Both hold one more than a rank. The first is the closest header around a block; the second is its union-find.
    private final int[] enclosingHeader;
    private final int[] outerHeader;

    private BytecodeLoops(List<BytecodeBlock> blocks, BitSet[] writtenByBlock) {
        this.blocks = blocks;
        written = writtenByBlock.clone();
        enclosingHeader = new int[blocks.size()];
        outerHeader = new int[blocks.size()];
        for (int rank = 0; rank < blocks.size(); rank++) {
            predecessors.add(new ArrayList<>(2));
        }
        for (BytecodeBlock block : blocks) {
            for (int i = 0; i < block.exitCount(); i++) {
                predecessors.get(block.exit(i).rank).add(block);
            }
        }
    }

    /** The loops of blocks that stand in reverse postorder, or null if some cycle has two ways in. */
    static @Nullable BytecodeLoops find(List<BytecodeBlock> blocks, BitSet[] writtenByBlock) {
        BytecodeLoops loops = new BytecodeLoops(blocks, writtenByBlock);
        for (int rank = blocks.size() - 1; rank >= 0; rank--) {
            if (blocks.get(rank).isReentered && !loops.collapse(rank)) {
                return null;
            }
        }
        return loops;
    }

    /** Walks back from the edges that close a loop. Getting above the header means that there is a way round it. */
    private boolean collapse(int header) {
        written[header] = (BitSet) written[header].clone();
        List<BytecodeBlock> pending = new ArrayList<>();
        for (BytecodeBlock source : predecessors.get(header)) {
            if (source.rank >= header) {
                pending.add(source);
            }
        }
        while (!pending.isEmpty()) {
            int member = outermost(pending.remove(pending.size() - 1).rank);
            if (member < header) {
                return false;
            } else if (member > header) {
                enclosingHeader[member] = header + 1;
                outerHeader[member] = header + 1;
                written[header].or(written[member]);
                pending.addAll(predecessors.get(member));
            }
        }
        return true;
    }

    private int outermost(int rank) {
        int root = rank;
        while (outerHeader[root] != NONE) {
            root = outerHeader[root] - 1;
        }
        for (int step = rank; step != root; ) {
            int next = outerHeader[step] - 1;
            outerHeader[step] = root + 1;
            step = next;
        }
        return root;
    }

    BitSet writtenIn(BytecodeBlock header) {
        return written[header.rank];
    }

    /**
     * A local that is live at a header, and that the loop does not write, is live all through the loop. Iteration would
     * find that too, but with one sweep for each level of nesting.
     */
    void spreadInvariantLocals() {
        BitSet invariant = new BitSet();
        for (BytecodeBlock block : blocks) {
            if (enclosingHeader[block.rank] != NONE) {
                BytecodeBlock header = blocks.get(enclosingHeader[block.rank] - 1);
                invariant.clear();
                invariant.or(header.liveIn);
                invariant.andNot(writtenIn(header));
                block.liveIn.or(invariant);
            }
        }
    }
}
