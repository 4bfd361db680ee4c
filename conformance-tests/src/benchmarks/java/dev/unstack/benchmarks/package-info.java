/**
 * The benchmarks that {@code conformance-tests/bench} runs. Those that end in {@code Benchmark} are JMH's. The others
 * measure whole processes, started through the launcher as a user would start them.
 */
package dev.unstack.benchmarks;
