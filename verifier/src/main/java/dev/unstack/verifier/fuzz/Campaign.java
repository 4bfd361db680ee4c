package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Hands out the programs of a plan to an examiner, on several threads. It keeps nothing of a program that agrees. */
public final class Campaign {
    /** Far more than a generated program takes on the stack interpreter, unless it has a hot loop. */
    public static final Limits DEFAULT_LIMITS = new Limits(200_000, Duration.ofSeconds(30));

    private static final long MILLIS_BETWEEN_REPORTS = 200;

    private final Scoreboard board;
    private final Examiner examiner;
    private final AtomicLong taken = new AtomicLong();

    public Campaign(Scoreboard board, Examiner examiner) {
        this.board = board;
        this.examiner = examiner;
    }

    /** The given limits, with the program's own bound on steps if they have none. */
    public static Limits limitsFor(GeneratedProgram program, Limits given) {
        return given.limitsSteps() ? given : new Limits(program.stepLimit(), given.time());
    }

    /** Runs to the end of the plan, or until stopped, and tells a watcher of its progress now and then. */
    public Summary run(int threads, Consumer<Summary> watcher) throws IOException, InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Future<?>> workers = new ArrayList<>();
            for (int thread = 0; thread < threads; thread++) {
                workers.add(pool.submit(this::work));
            }
            pool.shutdown();
            while (!pool.awaitTermination(MILLIS_BETWEEN_REPORTS, TimeUnit.MILLISECONDS)) {
                watcher.accept(board.summary(examiner.coverage()));
            }
            for (Future<?> worker : workers) {
                worker.get();
            }
            return board.summary(examiner.coverage());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw new IOException(failure.getMessage(), failure);
            }
            throw new IllegalStateException("a campaign's thread failed", e);
        } finally {
            board.stop("it ended");
        }
    }

    private void work() {
        Plan plan = board.plan();
        try {
            while (!board.isStopped() && !board.isLateBy(Duration.ZERO)) {
                int size = examiner.batchSize();
                long first = taken.getAndAdd(size);
                if (first >= plan.size()) {
                    return;
                }
                examiner.examine(LongStream.range(first, Math.min(first + size, plan.size()))
                        .mapToObj(plan::ticketOf)
                        .toList());
            }
        } catch (RuntimeException | Error e) {
            board.stop("it failed");
            throw e;
        }
    }
}
