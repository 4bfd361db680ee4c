package dev.unstack.verifier.measure;

/** A value for each {@link Metric}. Immutable. */
public final class Figures {
    private static final Metric[] METRICS = Metric.values();

    public static final Figures ZERO = new Tally().figures();

    private final long[] values;

    private Figures(long[] values) {
        this.values = values;
    }

    public long get(Metric metric) {
        return values[metric.ordinal()];
    }

    public long instructions() {
        return get(Metric.INSTRUCTIONS);
    }

    public Figures plus(Figures other) {
        long[] sum = values.clone();
        for (int i = 0; i < sum.length; i++) {
            sum[i] += other.values[i];
        }
        return new Figures(sum);
    }

    /** Figures in the making. */
    static final class Tally {
        private final long[] values = new long[METRICS.length];

        void add(Metric metric, long amount) {
            values[metric.ordinal()] += amount;
        }

        Figures figures() {
            return new Figures(values.clone());
        }
    }
}
