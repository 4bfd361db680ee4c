package dev.unstack.translator.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds each analysis to its definition, worked out by brute force on random graphs. */
class AnalysesTest {
    private static Function function(long seed) {
        return Samples.translator(Level.O1).lift(RandomBytecode.method(seed));
    }

    private static List<Edge> exits(Block block) {
        List<Edge> exits = new ArrayList<>(block.successors());
        exits.addAll(block.handlers());
        return exits;
    }

    private static Set<Block> reachable(Block start, Predicate<Edge> isOpen) {
        Set<Block> seen = new HashSet<>(Set.of(start));
        Deque<Block> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            exits(pending.pop()).stream()
                    .filter(isOpen)
                    .map(Edge::target)
                    .filter(seen::add)
                    .forEach(pending::push);
        }
        return seen;
    }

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

    @Property(tries = 100, seed = "1")
    void aResultIsLiveWhereAPathLeadsToAUse(@ForAll long seed) {
        Function function = function(seed);
        Liveness liveness = Liveness.of(function);
        for (Block home : function.blocks()) {
            for (Instruction result : home.instructions()) {
                for (Block block : function.blocks()) {
                    boolean isNeeded = block != home
                            && reachable(block, edge -> edge.target() != home).stream()
                                    .anyMatch(user -> uses(user, result));

                    assertThat(liveness.liveIn(block).get(result.id())).isEqualTo(isNeeded);
                }
            }
        }
    }

    private static boolean uses(Block block, Variable variable) {
        for (Instruction instruction : block.instructions()) {
            if (Arrays.asList(instruction.operands()).contains(variable)) {
                return true;
            }
        }
        return exits(block).stream()
                .anyMatch(edge -> Arrays.asList(edge.arguments()).contains(variable));
    }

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
