package dev.unstack.verifier.run;

import dev.unstack.regvm.unsafe.Throwables;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Gives work a thread of its own, so that its caller can walk away from what never ends. */
public final class Deadline {
    private Deadline() {}

    /** Gives nothing if the time runs out. */
    public static <R> Optional<R> within(Duration time, Supplier<R> work) {
        FutureTask<R> task = new FutureTask<>(work::get);
        inBackground("main", task);
        try {
            return Optional.of(task.get(time.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            throw Throwables.rethrow(Objects.requireNonNull(e.getCause()));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            throw cancelled();
        } finally {
            task.cancel(true);
        }
    }

    static Thread inBackground(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** What a wait for a program throws when it is interrupted. */
    static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException("interrupted while a program was running");
    }
}
