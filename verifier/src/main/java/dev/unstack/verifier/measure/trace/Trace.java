package dev.unstack.verifier.measure.trace;

import java.util.List;

/**
 * Consecutive steps of one thread.
 *
 * @param skipped the steps that the thread took before these
 * @param isCut whether the thread went on after them
 */
public record Trace(long skipped, List<Step> steps, boolean isCut) {
    public static final Trace NONE = new Trace(0, List.of(), false);
}
