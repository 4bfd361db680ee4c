package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.report.ReportData.Arrow;
import dev.unstack.verifier.report.ReportData.Graph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the blocks of register code and the edges between them. The page lays them out, in graph.js. */
final class ControlFlow {
    /** A larger graph is too much to read. */
    private static final int MAX_BLOCKS = 120;

    private static final int MAX_EDGES = 240;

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
                    .forEach((target, kind) ->
                            edges.add(new Arrow(from, Collections.binarySearch(bounds, target), kind)));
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

    /** The kind of each edge that leaves a block, by the instruction that it leads to. */
    private static Map<Integer, String> exitsOf(CodeListing code, int start, int end) {
        CodeListing.Line last = code.lines().get(end - 1);
        Map<Integer, String> kindByTarget = new LinkedHashMap<>();
        if (last.fallsThrough()) {
            kindByTarget.put(end, "plain");
        }
        last.targets().forEach(target -> kindByTarget.put(target, last.fallsThrough() ? "taken" : "plain"));
        for (CodeListing.Handler handler : code.handlers()) {
            if (handler.start() < end && start < handler.end()) {
                kindByTarget.putIfAbsent(handler.target(), "handler");
            }
        }
        return kindByTarget;
    }
}
