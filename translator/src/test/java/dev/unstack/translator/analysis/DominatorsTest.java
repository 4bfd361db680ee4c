package dev.unstack.translator.analysis;

import static dev.unstack.translator.analysis.RandomGraphs.function;
import static dev.unstack.translator.analysis.RandomGraphs.reachable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds dominance to its definition, on random graphs. */
class DominatorsTest {
    @Property(tries = 200, seed = "1")
    void aDominatorRunsToItsEndOnEveryPath(@ForAll long seed) {
        Function function = function(seed);
        Dominators dominators = Dominators.of(function);
        for (Block candidate : function.blocks()) {
            Set<Block> around = reachable(function.entry(), edge -> edge.source() != candidate || edge.isHandler());
            for (Block block : function.blocks()) {
                assertThat(dominators.dominates(candidate, block))
                        .isEqualTo(block == candidate || !around.contains(block));
            }
        }
    }

    @Property(tries = 200, seed = "2")
    void childrenAndFrontiersAreAsDefined(@ForAll long seed) {
        Function function = function(seed);
        Dominators tree = Dominators.of(function);
        for (Block block : function.blocks()) {
            assertThat(tree.children(block))
                    .containsExactlyElementsOf(function.reversePostorder().stream()
                            .filter(child -> tree.immediateDominator(child) == block)
                            .toList());
            assertThat(tree.frontier(block))
                    .containsExactlyElementsOf(function.reversePostorder().stream()
                            .filter(join -> join == block || !tree.dominates(block, join))
                            .filter(join -> join.predecessors().stream()
                                    .anyMatch(edge -> tree.dominates(block, edge.source())
                                            && !(edge.isHandler() && edge.source() == block)))
                            .toList());
        }
    }
}
