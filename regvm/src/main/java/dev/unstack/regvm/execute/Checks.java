package dev.unstack.regvm.execute;

import org.jspecify.annotations.Nullable;

/**
 * Checks for a dispatch loop. They say only that something is wrong, and {@link Engine#explainFailure} says what.
 * Unlike {@code requireNonNull} and {@code Class.cast}, they build no exception, so they leave no call in the loop.
 */
public final class Checks {
    @SuppressWarnings("StaticAssignmentOfThrowable") // it has no state, and no guest sees it
    private static final Mismatch MISMATCH = new Mismatch();

    private Checks() {}

    @SuppressWarnings({"ReturnValueIgnored", "NullAway"}) // the call is the check
    public static <T> T nonNull(@Nullable T value) {
        value.getClass();
        return value;
    }

    public static @Nullable Object cast(@Nullable Object value, Class<?> type) {
        if (value != null && !type.isInstance(value)) {
            throw MISMATCH;
        }
        return value;
    }

    private static final class Mismatch extends RuntimeException {
        private static final long serialVersionUID = 1;

        Mismatch() {
            super("a cast failed", null, false, false);
        }
    }
}
