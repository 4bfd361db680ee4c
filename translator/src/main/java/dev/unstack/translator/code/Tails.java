package dev.unstack.translator.code;

import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.ReadOnlyList;

/** Decides when a short block is written out again in place of a jump to it, which is known as tail duplication. */
final class Tails {
    /** How many instructions may be copied for one jump. */
    private static final int MAX_SIZE = 8;

    private final LoopDepths depths;
    private final boolean isEnabled;

    /** By block id, how many of the edges to the block have taken a copy. */
    private final int[] copies;

    private int room;

    Tails(Function function, LoopDepths depths, boolean isEnabled) {
        copies = new int[function.blockLimit()];
        this.depths = depths;
        this.isEnabled = isEnabled;
    }

    void startBlock() {
        room = isEnabled ? MAX_SIZE : 0;
    }

    /** Whether the target of an edge is to be copied. If so, it uses up some of the room of the present block. */
    boolean takesCopy(Edge edge) {
        Block target = edge.target();
        int size = target.successors().size() > 2 ? target.successors().size() : 0;
        for (Instruction at = target.first(); at != null && size <= room; at = at.next()) {
            // A compiler of this code wants each lock taken and each object made in one place.
            size += at.opcode().has(Effect.SYNCHRONISES) || at.opcode() == Opcode.NEW ? MAX_SIZE + 1 : 1;
        }
        // One edge has to lead to the block itself, which would otherwise be dead code.
        boolean isLastEdge = copies[target.id()] + 1 >= target.predecessors().size();
        if (size > room || isLastEdge || isRare(edge.source()) || depths.forksLoop(target)) {
            return false;
        }
        room -= size;
        copies[target.id()]++;
        return true;
    }

    /** Whether the code of a block may be entered from two places. Each copy of its only predecessor is one. */
    boolean hasSeveralWaysInto(Block block) {
        ReadOnlyList<Edge> edges = block.predecessors();
        return edges.size() > 1
                || (isEnabled
                        && edges.size() == 1
                        && edges.get(0).source().predecessors().size() > 1);
    }

    /** What a failed guard leads to is not worth the room. */
    private static boolean isRare(Block block) {
        if (block.predecessors().size() != 1) {
            return false;
        }
        Edge entry = block.predecessors().get(0);
        return entry.isHandler()
                || (entry.source().terminator().opcode() == Opcode.IF_SELECTS
                        && entry == entry.source().successors().get(1));
    }
}
