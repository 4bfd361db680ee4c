package dev.unstack.regvm.execute;

import org.jspecify.annotations.Nullable;

/**
 * How a program ended.
 *
 * @param status what the process would exit with; meaningless unless the program {@link Ending#FINISHED}
 * @param uncaught the exception that ended the main thread, if any
 * @param cause for a program that was stopped, what says why
 */
public record Exit(
        Ending ending,
        int status,
        @Nullable Throwable uncaught,
        @Nullable Throwable cause) {
    /** Who ended the program. */
    public enum Ending {
        /** Its threads ended, or it called {@code System.exit}. */
        FINISHED,
        STEP_LIMIT,
        /** It did something that we cannot match. */
        REFUSED,
        /** The translator or an engine failed: a fault of ours, or of a user's pass. */
        FAILED,
        /** Whoever ran it interrupted it or closed its VM. */
        CANCELLED
    }
}
