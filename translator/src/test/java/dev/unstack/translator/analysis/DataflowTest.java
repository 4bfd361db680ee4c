package dev.unstack.translator.analysis;

import static dev.unstack.translator.analysis.RandomGraphs.function;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.testing.Samples;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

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

    private static void solveRoundALoop(UnaryOperator<BitSet> transfer) {
        Dataflow.solve(Samples.function("()V", "entry:\ngoto loop\nloop:\ngoto loop\n"), new Union(transfer));
    }

    @Test
    void aTransferThatIsNotMonotoneIsNamed() {
        assertThatThrownBy(() ->
                        solveRoundALoop(fact -> BitSet.valueOf(new long[] {fact.get(1) ? 1 : fact.get(0) ? 2 : 1})))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("do not settle: at b1", "not monotone");
    }

    @Test
    void aLatticeWithoutAnEndIsNamed() {
        assertThatThrownBy(() -> solveRoundALoop(fact -> {
                    BitSet more = (BitSet) fact.clone();
                    more.set(fact.length());
                    return more;
                }))
                .hasMessageContainingAll("at b1", "no finite height");
    }

    @Test
    void aTransferThatChangesItsArgumentIsNamed() {
        assertThatThrownBy(() -> solveRoundALoop(fact -> {
                    fact.set(3);
                    return fact;
                }))
                .hasMessageContainingAll("at b0", "must change a copy");
    }

    private record Union(UnaryOperator<BitSet> step) implements Dataflow.Problem<BitSet> {
        @Override
        public boolean isForward() {
            return true;
        }

        @Override
        public BitSet initial() {
            return new BitSet();
        }

        @Override
        public BitSet boundary() {
            return new BitSet();
        }

        @Override
        public BitSet meet(BitSet first, BitSet second) {
            BitSet either = (BitSet) first.clone();
            either.or(second);
            return either;
        }

        @Override
        public BitSet transfer(Block block, BitSet fact) {
            return step.apply(fact);
        }

        @Override
        public BitSet acrossHandler(Edge edge, BitSet fact) {
            return fact;
        }
    }
}
