package dev.unstack.translator.code;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import org.jspecify.annotations.Nullable;

/** The only guess at frequency that code generation makes: deeper in loops is hotter. Found when first asked for. */
final class LoopDepths {
    private final Function function;
    private @Nullable Loops loops;

    LoopDepths(Function function) {
        this.function = function;
    }

    int of(Block block) {
        if (loops == null) {
            loops = Loops.of(function, Dominators.of(function));
        }
        return loops.depth(block);
    }

    /** The number of loops that an edge stays inside. */
    int of(Edge edge) {
        return Math.min(of(edge.source()), of(edge.target()));
    }
}
