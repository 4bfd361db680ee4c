package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.report.ReportData.Arrow;
import dev.unstack.verifier.report.ReportData.Graph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the blocks of register code and the edges between them. The page lays them out, in graph.js. */
final class ControlFlow {
    /** A larger graph is too much to read. */
    private static final int MAX_BLOCKS = 600;

    private static final int MAX_EDGES = 1_500;

    /** The labels are the keys of a switch, or the exceptions that are caught. */
    private record Exit(String kind, Set<String> labels) {
        Exit(String kind) {
            this(kind, new LinkedHashSet<>());
        }
    }

    private ControlFlow() {}

    /** The graph of code that was entered so many times, or null if it is too large. */
    static @Nullable Graph of(CodeListing code, long entries) {
        List<Integer> bounds = boundsOfBlocks(code);
        int blocks = bounds.size() - 1;
        if (blocks > MAX_BLOCKS) {
            return null;
        }
        List<Arrow> edges = new ArrayList<>();
        for (int block = 0; block < blocks; block++) {
            int from = block;
            exitsOf(code, bounds.get(block), bounds.get(block + 1))
                    .forEach((target, exit) -> edges.add(new Arrow(
                            from, Collections.binarySearch(bounds, target), exit.kind(), List.copyOf(exit.labels()))));
        }
        return edges.size() > MAX_EDGES ? null : new Graph(entries, bounds, edges);
    }

    private static List<Integer> boundsOfBlocks(CodeListing code) {
        NavigableSet<Integer> bounds = new TreeSet<>(List.of(0, code.lines().size()));
        for (int index = 0; index < code.lines().size(); index++) {
            CodeListing.Line instruction = code.lines().get(index);
            if (instruction.endsBlock()) {
                bounds.add(index + 1);
                bounds.addAll(instruction.targets());
            }
        }
        code.handlers().forEach(handler -> bounds.add(handler.target()));
        return List.copyOf(bounds);
    }

    /** Each edge that leaves a block, by the instruction that it leads to. */
    private static Map<Integer, Exit> exitsOf(CodeListing code, int start, int end) {
        CodeListing.Line last = code.lines().get(end - 1);
        Map<Integer, Exit> exits = new LinkedHashMap<>();
        if (last.fallsThrough()) {
            exits.put(end, new Exit("plain"));
        }
        for (int i = 0; i < last.targets().size(); i++) {
            int target = last.targets().get(i);
            if (last.keys().isEmpty()) {
                exits.put(target, new Exit(last.fallsThrough() ? "taken" : "plain"));
            } else {
                String key = i < last.keys().size() ? last.keys().get(i).toString() : "default";
                exits.computeIfAbsent(target, unused -> new Exit("case"))
                        .labels()
                        .add(key);
            }
        }
        for (CodeListing.Handler handler : code.handlers()) {
            if (handler.start() < end && start < handler.end()) {
                exits.computeIfAbsent(handler.target(), unused -> new Exit("handler"))
                        .labels()
                        .add(Listings.briefly(handler.caught()));
            }
        }
        return exits;
    }
}
