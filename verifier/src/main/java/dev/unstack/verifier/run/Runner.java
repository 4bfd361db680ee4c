package dev.unstack.verifier.run;

import dev.unstack.verifier.run.conditions.Conditions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Runs one program, as often as it is asked, on any contender. Every run starts afresh, with the same input. */
@FunctionalInterface
public interface Runner {
    /**
     * Runs the program. A failure of the contender is an outcome like any other.
     *
     * @throws CancellationException if the thread is interrupted
     */
    Outcome run(Contender contender, Limits limits);

    /** How many runs may go on side by side. */
    default int lanes() {
        return 1;
    }

    /** This runner under other conditions, if it can set them: that takes a JVM of its own. */
    default Optional<Runner> under(Conditions conditions) {
        return Optional.empty();
    }

    /** The runner that a real JVM's runs are handed to. */
    default Runner forRealJvm() {
        return this;
    }

    /** Does a job in the process where our engines run the program. Gives nothing if it does not end in time. */
    default <R> Optional<R> perform(Job<R> job, Duration time) {
        return Optional.empty();
    }
}
