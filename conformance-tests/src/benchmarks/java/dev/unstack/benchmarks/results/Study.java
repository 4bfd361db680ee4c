package dev.unstack.benchmarks.results;

import dev.unstack.verifier.measure.Metric;
import java.util.Map;

/** The results of Shi, Gregg, Beatty and Ertl, "Virtual Machine Showdown: Stack Versus Registers", VEE 2005. */
final class Study {
    static final String NAME = "VEE 2005";

    /** The change from stack code to register code, in percent. */
    static final Map<Metric, Double> CHANGE = Map.of(
            Metric.INSTRUCTIONS,
            -47.21,
            Metric.STATIC_INSTRUCTIONS,
            -43.47,
            Metric.CODE_BYTES,
            25.05,
            Metric.FETCHED_BYTES,
            26.03);

    private Study() {}
}
