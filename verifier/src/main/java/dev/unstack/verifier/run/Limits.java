package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.VmOptions;
import java.time.Duration;

/**
 * When to give up on one run.
 *
 * @param steps the instructions that an interpreter may execute
 */
public record Limits(long steps, Duration time) {
    /** No limit that a real run reaches. */
    public static final Limits NONE = new Limits(VmOptions.NO_STEP_LIMIT, Duration.ofDays(365));

    private static final int STEP_FACTOR = 8;
    private static final int SPARE_STEPS = 10_000;
    private static final int TIME_FACTOR = 20;
    private static final Duration SPARE_TIME = Duration.ofSeconds(10);

    /** More than any correct contender needs for a program that cost the stack interpreter what this run did. */
    public Limits ampleAfter(Outcome reference) {
        long taken = reference.steps() > 0 ? reference.steps() : steps;
        boolean isBounded = taken < (NONE.steps - SPARE_STEPS) / STEP_FACTOR;
        return new Limits(
                isBounded ? STEP_FACTOR * taken + SPARE_STEPS : NONE.steps,
                reference.time().multipliedBy(TIME_FACTOR).plus(SPARE_TIME));
    }

    public Limits withTime(Duration other) {
        return new Limits(steps, other.compareTo(NONE.time) < 0 ? other : NONE.time);
    }

    public boolean limitsSteps() {
        return steps != NONE.steps;
    }

    public boolean limitsTime() {
        return time.compareTo(NONE.time) < 0;
    }
}
