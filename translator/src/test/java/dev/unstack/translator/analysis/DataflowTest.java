package dev.unstack.translator.analysis;

import static dev.unstack.translator.analysis.RandomGraphs.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the solver to a problem whose answer is known, on random graphs. */
class DataflowTest {
    @Property(tries = 200, seed = "1")
    void aForwardProblemFindsTheDominatorsToo(@ForAll long seed) {
        Function function = function(seed);
        Dominators dominators = Dominators.of(function);

        Dataflow<Set<Block>> completed = Dataflow.solve(function, new CompletedBlocks(Set.copyOf(function.blocks())));

        for (Block block : function.blocks()) {
            assertThat(completed.atEnd(block))
                    .containsExactlyInAnyOrderElementsOf(function.blocks().stream()
                            .filter(other -> dominators.dominates(other, block))
                            .toList());
        }
    }

    /** Which blocks have surely run to their end. */
    private record CompletedBlocks(Set<Block> initial) implements Dataflow.Problem<Set<Block>> {
        @Override
        public boolean isForward() {
            return true;
        }

        @Override
        public Set<Block> boundary() {
            return Set.of();
        }

        @Override
        public Set<Block> meet(Set<Block> first, Set<Block> second) {
            Set<Block> both = new HashSet<>(first);
            both.retainAll(second);
            return both;
        }

        @Override
        public Set<Block> transfer(Block block, Set<Block> before) {
            Set<Block> after = new HashSet<>(before);
            after.add(block);
            return after;
        }

        @Override
        public Set<Block> acrossHandler(Edge edge, Set<Block> before) {
            return before;
        }
    }
}
