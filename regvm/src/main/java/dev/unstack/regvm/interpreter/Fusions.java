package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Quick.*;

import dev.unstack.regvm.runtime.Superinstructions;

/**
 * The register machine's superinstructions: the sequences that save the most dispatches on the workloads. They are for
 * speed only. Counting puts a probe between any two instructions, so nothing is fused while it is on.
 */
final class Fusions {
    static final int IADD_THEN_IF_LESS = FIRST_FUSED + 0;

    static final Superinstructions TABLE = new Superinstructions(FIRST_FUSED, new int[][] {
        {IADD_THEN_IF_LESS, IADD, IF_LESS},
    });

    private Fusions() {}
}
