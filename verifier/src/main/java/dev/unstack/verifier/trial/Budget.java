package dev.unstack.verifier.trial;

import java.time.Duration;

/**
 * When to give up on one run.
 *
 * @param steps the instructions that an interpreter may execute, or 0 for any number
 */
public record Budget(long steps, Duration time) {
    /** No limit that a real run reaches. */
    public static final Budget UNLIMITED = new Budget(0, Duration.ofDays(365));

    private static final int STEP_FACTOR = 8;
    private static final int SPARE_STEPS = 10_000;
    private static final int TIME_FACTOR = 20;
    private static final Duration SPARE_TIME = Duration.ofSeconds(10);

    /** More than any correct machine needs for a program that cost the stack interpreter this much. */
    public static Budget ampleAfter(long steps, Duration time) {
        return new Budget(
                STEP_FACTOR * steps + SPARE_STEPS,
                time.multipliedBy(TIME_FACTOR).plus(SPARE_TIME));
    }

    /** The budget of the other engines, which may take more steps than the stack interpreter for the same work. */
    public Budget forOtherEngines() {
        return new Budget(Math.min(steps, Long.MAX_VALUE / STEP_FACTOR) * STEP_FACTOR, time);
    }
}
