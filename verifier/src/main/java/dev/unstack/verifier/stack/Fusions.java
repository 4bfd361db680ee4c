package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.Quick.*;

import dev.unstack.regvm.runtime.Superinstructions;

/** The stack machine's superinstructions, chosen in the same way as the register machine's. */
final class Fusions {
    static final int PUSH_PUSH = FIRST_FUSED + 0;

    static final Superinstructions TABLE = new Superinstructions(FIRST_FUSED, new int[][] {
        {PUSH_PUSH, PUSH, PUSH},
    });

    private Fusions() {}
}
