package dev.unstack.verifier.compare;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When to give up on one run of a program.
 *
 * @param maxSteps the instructions that an interpreter may execute, or 0 for any number
 * @param timeout the time that each engine may take, or null for any time
 */
public record Limits(long maxSteps, @Nullable Duration timeout) {
    public static final Limits NONE = new Limits(0, null);

    /** The bytes that a run may print. An endless program would otherwise fill the disk. */
    static final long MAX_OUTPUT = 1L << 30;
}
