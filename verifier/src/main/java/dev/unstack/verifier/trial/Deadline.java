package dev.unstack.verifier.trial;

import dev.unstack.verifier.trial.Result.Ending;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gives a run a thread of its own, so that its caller can walk away from a faulty pass or compiler that never ends. */
final class Deadline {
    private Deadline() {}

    static Result within(Duration time, Callable<Result> run) {
        FutureTask<Result> task = new FutureTask<>(run);
        Thread thread = new Thread(task, "main");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            return Result.failed(e.getCause() == null ? e : e.getCause());
        } catch (TimeoutException e) {
            return Result.of(Ending.OUT_OF_TIME, "");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while a program was running");
        } finally {
            task.cancel(true);
        }
    }
}
