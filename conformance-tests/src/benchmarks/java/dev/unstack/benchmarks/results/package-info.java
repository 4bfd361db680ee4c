/** Counts the workloads on every machine, and publishes the figures. Start with {@code ResultsPage}. */
package dev.unstack.benchmarks.results;
