package dev.unstack.translator.ssa;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import java.util.ArrayList;
import java.util.List;

/**
 * A handler sees the latest value of a mutable variable, but in SSA form it sees nothing that the throwing block
 * defines. This splits blocks until the two agree: a block with handlers has one predecessor, and no instruction in it
 * throws after an assignment.
 */
public final class HandlerBoundaries {
    private HandlerBoundaries() {}

    /** Splits the blocks of a function with mutable variables, and drops the handlers that no exception can take. */
    public static void draw(Function function) {
        for (Block block : function.blocks()) {
            if (block.isTerminated() && !block.handlers().isEmpty() && !block.equals(function.entry())) {
                split(block);
            }
        }
        function.removeIdleHandlers();
    }

    private static void split(Block block) {
        boolean mayDefine = block.predecessors().size() != 1
                || block.predecessors().get(0).isHandler()
                || !block.parameters().isEmpty();
        List<Instruction> starts = new ArrayList<>();
        for (Instruction instruction : block.instructions()) {
            if (mayDefine && instruction.canThrow()) {
                starts.add(instruction);
                mayDefine = false;
            }
            mayDefine |= instruction.assigns() != null;
        }
        // From the end, so that each instruction moves once.
        for (int i = starts.size() - 1; i >= 0; i--) {
            block.splitBefore(starts.get(i));
        }
    }
}
