package dev.unstack.verifier.measure;

/**
 * What one instruction costs, beyond its dispatch and its bytes.
 *
 * @param kind where it counts in the mix
 * @param reads the values that it takes from the frame
 * @param writes the values that it puts there, unless it throws
 */
public record Cost(Metric kind, int reads, int writes) {}
