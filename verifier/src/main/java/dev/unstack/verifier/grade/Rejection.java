package dev.unstack.verifier.grade;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A submission is wrong in a way that needs no program to be run. */
final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejection(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }

    Grade grade() {
        Throwable cause = getCause();
        return Grade.wrong(
                String.valueOf(getMessage()), cause == null ? List.of() : Watchdog.ownFrames(cause.getStackTrace()));
    }
}
