package dev.unstack.translator.analysis;

import static dev.unstack.translator.analysis.RandomGraphs.exits;
import static dev.unstack.translator.analysis.RandomGraphs.function;
import static dev.unstack.translator.analysis.RandomGraphs.reachable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.testing.Samples;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds natural loops to their definition, on random graphs. */
class LoopsTest {
    @Property(tries = 200, seed = "1")
    void aLoopHoldsTheBlocksBelowItsHeaderThatLeadBackToIt(@ForAll long seed) {
        Function function = function(seed);
        Dominators dominators = Dominators.of(function);
        Loops loops = Loops.of(function, dominators);
        for (Block block : function.blocks()) {
            List<Block> headers = function.blocks().stream()
                    .filter(header -> dominators.dominates(header, block))
                    .filter(header -> reachable(block, edge -> dominators.dominates(header, edge.target())).stream()
                            .anyMatch(end -> exits(end).stream().anyMatch(edge -> edge.target() == header)))
                    .toList();

            assertThat(loops.innermostFirst().stream()
                            .filter(loop -> loop.contains(block))
                            .map(Loop::header))
                    .containsExactlyInAnyOrderElementsOf(headers);
            assertThat(loops.depth(block)).isEqualTo(headers.size());
        }
    }

    @Test
    void aCycleWithTwoWaysInIsNoLoop() {
        Function function = Samples.function("(I)V", """
                entry(%x: int):
                    if_ilt %x, 0 then first else second
                first:
                    goto second
                second:
                    goto first
                """);

        assertThat(Loops.of(function, Dominators.of(function)).innermostFirst()).isEmpty();
    }
}
