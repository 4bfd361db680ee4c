package dev.unstack.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Chooses superinstructions greedily: next comes the sequence that saves the most dispatches for each of its parts. */
final class FusionChoice {
    private static final int LONGEST = 4;

    /** The parts of all superinstructions together. More would slow HotSpot's compilation of the loop. */
    private static final int PART_BUDGET = 120;

    /** A sequence must have this share of two workloads, so that the choice serves other programs too. */
    private static final double MIN_SHARE = 0.0005;

    /** Quick opcodes that run one after the other, one in each char, and each one's share of its workload. */
    record Run(String workload, String opcodes, double[] shares) {}

    private final Map<String, Set<Run>> runsBySequence = new TreeMap<>();
    private final Set<String> chosen = new LinkedHashSet<>();
    private double saved;

    FusionChoice(List<Run> runs) {
        for (Run run : runs) {
            for (int start = 0; start < run.opcodes.length(); start++) {
                for (int end = start + 2; end <= Math.min(start + LONGEST, run.opcodes.length()); end++) {
                    runsBySequence
                            .computeIfAbsent(run.opcodes.substring(start, end), unused -> new LinkedHashSet<>())
                            .add(run);
                }
            }
        }
        runsBySequence.keySet().removeIf(sequence -> !isWidelyUsed(sequence));
        for (int parts = 0; parts + LONGEST <= PART_BUDGET; ) {
            String best = runsBySequence.keySet().stream()
                    .max(Comparator.comparingDouble(sequence -> gainOf(sequence) / sequence.length()))
                    .orElseThrow();
            saved += gainOf(best);
            chosen.add(best);
            parts += best.length();
        }
    }

    List<String> sequences() {
        return new ArrayList<>(chosen);
    }

    /** The sum over the workloads of the share of dispatches saved. */
    double saved() {
        return saved;
    }

    private boolean isWidelyUsed(String sequence) {
        Map<String, Double> shares = runsBySequence.get(sequence).stream()
                .collect(Collectors.groupingBy(
                        Run::workload, Collectors.summingDouble(run -> run.shares[run.opcodes.indexOf(sequence)])));
        return shares.values().stream().filter(share -> share >= MIN_SHARE).count() >= 2;
    }

    private double gainOf(String sequence) {
        Set<String> extended = new HashSet<>(chosen);
        extended.add(sequence);
        return runsBySequence.get(sequence).stream()
                .mapToDouble(run -> dispatches(run, chosen) - dispatches(run, extended))
                .sum();
    }

    /** As in the loop, the longest sequence wins, and a jump may come into the middle of it. */
    private static double dispatches(Run run, Set<String> table) {
        double[] dispatched = run.shares.clone();
        double total = 0;
        for (int start = 0; start < dispatched.length; start++) {
            int end = Math.min(start + LONGEST, dispatched.length);
            while (end > start + 1 && !table.contains(run.opcodes.substring(start, end))) {
                end--;
            }
            for (int part = start + 1; part < end; part++) {
                dispatched[part] -= dispatched[start];
            }
            total += dispatched[start];
        }
        return total;
    }
}
