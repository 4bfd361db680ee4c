package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import java.util.List;

/**
 * Finds, without walking the graph, a stretch of the layout that holds every path from a definition to its uses: the
 * live interval of linear scan (Poletto and Sarkar, 1999), for any layout. Blocks are known by their layout index.
 */
final class LayoutSpans {
    /**
     * The blocks from {@code first} to {@code last}.
     *
     * @param isLiveOut whether a path goes on from the end of the last block
     */
    record Span(int first, int last, boolean isLiveOut) {}

    // Sparse tables: entry [k][i] holds for the predecessors of the 2^k blocks from i on. Indices in the second are
    // negated, so that both hold minima.
    private final int[][] earliest;
    private final int[][] latest;

    LayoutSpans(List<Block> layout, int[] layoutIndex) {
        int[] minima = new int[layout.size()];
        int[] negatedMaxima = new int[layout.size()];
        for (int i = 0; i < layout.size(); i++) {
            minima[i] = i;
            for (Edge edge : layout.get(i).predecessors()) {
                minima[i] = Math.min(minima[i], layoutIndex[edge.source().id()]);
                negatedMaxima[i] =
                        Math.min(negatedMaxima[i], -layoutIndex[edge.source().id()]);
            }
        }
        earliest = sparseTable(minima);
        latest = sparseTable(negatedMaxima);
    }

    /** Widens a stretch until every edge into it, but those into the defining block, also starts inside it. */
    Span close(int home, int first, int last) {
        int from = first;
        int to = last;
        while (true) {
            int earliestSource = minimumAround(earliest, from, home, to);
            int latestSource = -minimumAround(latest, from, home, to);
            if (earliestSource >= from && latestSource <= to) {
                return new Span(from, to, latestSource == to);
            }
            from = Math.min(from, earliestSource);
            to = Math.max(to, latestSource);
        }
    }

    private static int minimumAround(int[][] table, int from, int skipped, int to) {
        return Math.min(minimum(table, from, skipped), minimum(table, skipped + 1, to + 1));
    }

    private static int minimum(int[][] table, int start, int end) {
        if (start == end) {
            return Integer.MAX_VALUE;
        }
        int level = log2(end - start);
        return Math.min(table[level][start], table[level][end - (1 << level)]);
    }

    private static int[][] sparseTable(int[] values) {
        int[][] table = new int[log2(values.length) + 1][];
        table[0] = values;
        for (int level = 1; level < table.length; level++) {
            int half = 1 << (level - 1);
            table[level] = new int[values.length - 2 * half + 1];
            for (int i = 0; i < table[level].length; i++) {
                table[level][i] = Math.min(table[level - 1][i], table[level - 1][i + half]);
            }
        }
        return table;
    }

    private static int log2(int number) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(number);
    }
}
