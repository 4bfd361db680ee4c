package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import org.jspecify.annotations.Nullable;

/** The only guess at frequency that code generation makes: deeper in loops is hotter. Found when first asked for. */
public final class LoopDepths {
    private final Function function;
    private @Nullable Loops loops;

    private int version;

    /** Starts with nothing known. It stays right when the function's control flow changes. */
    public LoopDepths(Function function) {
        this.function = function;
    }

    /** {@return the number of loops around a block} */
    public int of(Block block) {
        return loops().depth(block);
    }

    Loops loops() {
        if (loops == null || version != function.controlFlowVersion()) {
            version = function.controlFlowVersion();
            loops = Loops.of(function, Dominators.of(function));
        }
        return loops;
    }

    /** {@return whether a block heads a loop and has two ways on into it} A copy would give the loop two ways in. */
    public boolean forksLoop(Block block) {
        Loop loop = block.successors().isEmpty() ? null : loops().loopOf(block);
        int waysIn = 0;
        for (int i = 0; loop != null && loop.header() == block && i < block.exitCount(); i++) {
            waysIn += loop.contains(block.exit(i).target()) ? 1 : 0;
        }
        return waysIn > 1;
    }

    /** {@return the number of loops that an edge stays inside} */
    public int of(Edge edge) {
        return Math.min(of(edge.source()), of(edge.target()));
    }
}
