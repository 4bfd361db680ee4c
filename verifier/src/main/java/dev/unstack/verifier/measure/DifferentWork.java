package dev.unstack.verifier.measure;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds out whether two runs took different paths through a program. On machines with the same passes, each method
 * makes the same calls and memory accesses. Arithmetic is no test: a machine may move it past what throws.
 */
public final class DifferentWork {
    private static final List<Metric> WORK = List.of(Metric.CALL, Metric.MEMORY);

    private DifferentWork() {}

    /** A sentence about the machine whose work is furthest from the first one's, or nothing if all did the same. */
    public static Optional<String> among(List<String> machines, Tradeoff tradeoff) {
        String first = machines.get(0);
        List<Tradeoff.MethodRow> methods = tradeoff.methods();
        return machines.stream()
                .filter(machine -> gap(methods, first, machine) > 0)
                .max(Comparator.comparingLong(machine -> gap(methods, first, machine)))
                .map(machine -> describe(methods, first, machine));
    }

    private static String describe(List<Tradeoff.MethodRow> methods, String first, String second) {
        Tradeoff.MethodRow most = Collections.max(methods, Comparator.comparingLong(row -> gap(row, first, second)));
        long all = methods.stream()
                .mapToLong(row -> Math.max(work(row.on(first)), work(row.on(second))))
                .sum();
        double percent = 100.0 * (double) gap(methods, first, second) / (double) all;
        return String.format(
                Locale.ROOT,
                "The machines did different work, as when a program watches the clock, identity hashes or other"
                        + " threads: %s of the calls, returns and memory accesses differ."
                        + " In %s there are %,d on %s and %,d on %s.",
                percent < 0.1 ? "under 0.1%" : String.format(Locale.ROOT, "%.1f%%", percent),
                most.method(),
                work(most.on(first)),
                first,
                work(most.on(second)),
                second);
    }

    private static long gap(List<Tradeoff.MethodRow> methods, String first, String second) {
        return methods.stream().mapToLong(row -> gap(row, first, second)).sum();
    }

    private static long gap(Tradeoff.MethodRow row, String first, String second) {
        return Math.abs(work(row.on(first)) - work(row.on(second)));
    }

    private static long work(MethodMeasurement method) {
        return WORK.stream().mapToLong(method.figures()::get).sum();
    }
}
