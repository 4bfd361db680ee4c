package dev.unstack.translator.inline;

import dev.unstack.translator.ir.Instruction;

/** Decides which calls are worth the room that their bodies take. */
public interface InlinePolicy {
    /** Below this many runs for each run of its function, a call is cold. */
    double COLD = 0.004;

    /**
     * A body that could take the place of a call.
     *
     * @param frequency how often the call runs for each run of the function
     * @param receiversSeen how many classes of receiver a profile has seen at the call
     */
    record Offer(
            Instruction call,
            CallTargets.Target target,
            InlineBodies.Body body,
            double frequency,
            boolean isInLoop,
            int receiversSeen) {}

    /** The most bytes of bytecode that a method may have to be offered at a call of this frequency. */
    int longestMethod(double frequency);

    /** How many instructions an offer is taken to add to the function. */
    int growth(Offer offer);

    /** Whether an offer is taken by a function that had {@code size} instructions and has since {@code grown}. */
    boolean accepts(Offer offer, int size, int grown);
}
