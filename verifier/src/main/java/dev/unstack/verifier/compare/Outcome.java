package dev.unstack.verifier.compare;

/** All that is compared of a run. An uncaught exception shows in the standard error. */
public record Outcome(Output standardOutput, Output standardError, int exitCode) {}
