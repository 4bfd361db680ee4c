package dev.unstack.translator.analysis;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Random control-flow graphs, and the brute force by which an analysis is held to its definition. */
final class RandomGraphs {
    private RandomGraphs() {}

    static Function function(long seed) {
        return Samples.translator(Level.O1).lift(RandomBytecode.method(seed));
    }

    static List<Edge> exits(Block block) {
        List<Edge> exits = new ArrayList<>(block.successors());
        exits.addAll(block.handlers());
        return exits;
    }

    static Set<Block> reachable(Block start, Predicate<Edge> isOpen) {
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
}
