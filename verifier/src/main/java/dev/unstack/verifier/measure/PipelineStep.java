package dev.unstack.verifier.measure;

/**
 * The figures of a run whose pipeline stopped after one step.
 *
 * @param name {@code -O0}, {@code -O1}, or the pass that this step adds to the one before
 */
public record PipelineStep(String name, Figures figures) {}
