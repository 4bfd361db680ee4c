package dev.unstack.verifier.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How many slots the frames of some methods have: locals and operand stack, or registers and spill slots. */
public final class FrameSizes {
    /** The ways in which reports sum the sizes up. */
    public enum Statistic {
        MEAN("mean", "mean"),
        MEDIAN("median", "median"),
        PERCENTILE_90("percentile90", "90th percentile"),
        MAXIMUM("maximum", "maximum"),
        MEAN_PER_CALL("meanPerCall", "mean per call");

        /** Those that need no run. */
        public static final List<Statistic> STATIC = List.of(MEAN, MEDIAN, PERCENTILE_90, MAXIMUM);

        private final String key;
        private final String label;

        Statistic(String key, String label) {
            this.key = key;
            this.label = label;
        }

        /** The name in JSON and CSV. */
        public String key() {
            return key;
        }

        /** The name for a reader. */
        public String label() {
            return label;
        }
    }

    private final SortedMap<Integer, Integer> methodsBySize = new TreeMap<>();
    private long methods;
    private long slots;
    private long calls;
    private double slotsOfCalls;

    /** Adds a method, which was called so often. */
    public void add(int size, long entries) {
        methodsBySize.merge(size, 1, Integer::sum);
        methods++;
        slots += size;
        calls += entries;
        slotsOfCalls += (double) size * entries;
    }

    public void add(FrameSizes other) {
        other.methodsBySize.forEach((size, count) -> methodsBySize.merge(size, count, Integer::sum));
        methods += other.methods;
        slots += other.slots;
        calls += other.calls;
        slotsOfCalls += other.slotsOfCalls;
    }

    /** A whole number, or a mean to two decimals. It is zero if there are no methods. */
    public BigDecimal get(Statistic statistic) {
        return switch (statistic) {
            case MEAN -> mean((double) slots, methods);
            case MEDIAN -> percentile(50);
            case PERCENTILE_90 -> percentile(90);
            case MAXIMUM -> percentile(100);
            case MEAN_PER_CALL -> mean(slotsOfCalls, calls);
        };
    }

    private static BigDecimal mean(double sum, long count) {
        return BigDecimal.valueOf(sum / Math.max(count, 1)).setScale(2, RoundingMode.HALF_UP);
    }

    /** The least size that is enough for so many percent of the methods. */
    private BigDecimal percentile(int percent) {
        long covered = 0;
        for (Map.Entry<Integer, Integer> entry : methodsBySize.entrySet()) {
            covered += entry.getValue();
            if (100 * covered >= percent * methods) {
                return BigDecimal.valueOf(entry.getKey());
            }
        }
        return BigDecimal.ZERO;
    }

    /** For each size, the number of methods that have it. */
    public SortedMap<Integer, Integer> distribution() {
        return Collections.unmodifiableSortedMap(methodsBySize);
    }
}
