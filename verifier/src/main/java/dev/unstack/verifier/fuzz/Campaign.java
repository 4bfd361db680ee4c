package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.Jury;
import dev.unstack.verifier.trial.OwnMachine;
import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Generates programs and tries each on a jury, on several threads. It keeps nothing of a program that agrees. */
public final class Campaign {
    /** Far more than any generated program takes on the stack interpreter. */
    public static final Budget DEFAULT_BUDGET = new Budget(200_000, Duration.ofSeconds(30));

    private static final long MILLIS_BETWEEN_REPORTS = 200;

    private final Plan plan;
    private final Jury jury;
    private final Budget budget;
    private final Triage triage;
    private final Coverage coverage;
    private final long start = System.nanoTime();
    private final AtomicLong taken = new AtomicLong();
    private final Map<String, Long> doubts = new TreeMap<>();
    private long programs;
    private long differ;
    private volatile @Nullable String stopReason;

    /** Prepares a campaign that saves what it finds in a folder. */
    public Campaign(Plan plan, Jury jury, Budget budget, FindingFolder findings) {
        this.plan = plan;
        this.jury = jury;
        this.budget = budget;
        this.coverage = new Coverage(jury.pipeline().passes());
        this.triage = new Triage(jury, budget, findings, () -> stopReason != null);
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
                watcher.accept(summary());
            }
            for (Future<?> worker : workers) {
                worker.get();
            }
            return summary();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UncheckedIOException unsaved) {
                throw new IOException("a finding cannot be saved: " + unsaved.getMessage(), unsaved);
            }
            throw new IllegalStateException("a campaign's thread failed", e);
        } finally {
            stop("it ended");
        }
    }

    /** Starts no more programs. A finding that is being shrunk is saved as small as it has become. */
    public void stop(String reason) {
        stopReason = reason;
    }

    private void work() {
        try {
            for (long n = taken.getAndIncrement(); n < plan.size() && mayGoOn(); n = taken.getAndIncrement()) {
                check(GeneratedProgram.of(plan.seedOf(n)));
            }
        } catch (RuntimeException | Error e) {
            stop("it failed");
            throw e;
        }
    }

    private boolean mayGoOn() {
        return stopReason == null && elapsed().compareTo(plan.time()) < 0;
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private void check(GeneratedProgram program) {
        Specimen specimen = Specimen.of(program);
        Trial trial = jury.withOneCompiler(program.seed()).hear(specimen.subject(), budget, coverage);
        Dispute dispute = trial.dispute();
        count(trial.doubt(), dispute != null);
        if (dispute != null) {
            triage.file(program.seed(), specimen, trial, dispute);
            if (dispute.actual().ending() == Ending.OUT_OF_TIME && dispute.suspect() instanceof OwnMachine) {
                stop(dispute.suspect().name() + " hangs, and its thread cannot be taken back");
            }
        }
    }

    private synchronized void count(@Nullable String doubt, boolean differs) {
        programs++;
        differ += differs ? 1 : 0;
        if (doubt != null) {
            doubts.merge(doubt, 1L, Long::sum);
        }
    }

    private synchronized Summary summary() {
        return new Summary(programs, differ, new TreeMap<>(doubts), elapsed(), triage.findings(), coverage, stopReason);
    }
}
