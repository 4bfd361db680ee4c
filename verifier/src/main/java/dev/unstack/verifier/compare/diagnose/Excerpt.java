package dev.unstack.verifier.compare.diagnose;

import dev.unstack.verifier.measure.trace.Selection;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a comparison that are worth showing side by side: those that lead up to its first divergence, or else
 * the first of the main thread.
 */
public record Excerpt(Selection stack, Selection register, boolean endsAtDivergence) {
    private static final int MAX_STEPS = 3_000;

    /** The excerpt of a comparison that has this diagnosis, or none. */
    public static Excerpt of(@Nullable Diagnosis diagnosis) {
        Divergence divergence = diagnosis == null ? null : diagnosis.divergence();
        if (divergence == null || divergence.stack() == null || divergence.register() == null) {
            Selection beginning = new Selection(null, 0, 0, MAX_STEPS);
            return new Excerpt(beginning, beginning, false);
        }
        int thread = divergence.thread();
        return new Excerpt(upTo(divergence.stack(), thread), upTo(divergence.register(), thread), true);
    }

    private static Selection upTo(Event last, int thread) {
        long steps = last.step() + 1;
        return new Selection(null, thread, Math.max(0, steps - MAX_STEPS), Math.min(steps, MAX_STEPS));
    }
}
