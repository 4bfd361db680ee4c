package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.compare.Dispute;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Panel;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Runner;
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

/** Generates programs and has each judged, on several threads. It keeps nothing of a program that agrees. */
public final class Campaign {
    /** Far more than any generated program takes on the stack interpreter. */
    public static final Limits DEFAULT_LIMITS = new Limits(200_000, Duration.ofSeconds(30));

    private static final long MILLIS_BETWEEN_REPORTS = 200;

    private final Plan plan;
    private final Panel panel;
    private final Limits limits;
    private final @Nullable Processes realJvms;
    private final Triage triage;
    private final Coverage coverage;
    private final long start = System.nanoTime();
    private final AtomicLong taken = new AtomicLong();
    private final Map<String, Long> doubts = new TreeMap<>();
    private long programs;
    private long differ;
    private volatile @Nullable String stopReason;

    /** Prepares a campaign that saves what it finds in a folder. Without other JVMs, this one is the real JVM. */
    public Campaign(Plan plan, Panel panel, Limits limits, @Nullable Processes realJvms, FindingFolder findings) {
        this.plan = plan;
        this.panel = panel;
        this.realJvms = realJvms;
        this.limits = limits;
        this.coverage = new Coverage(panel.pipeline());
        this.triage = new Triage(panel, limits, findings, () -> stopReason != null);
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
        Specimen specimen = Specimen.of(program, realJvms);
        Runner runner = Specimen.runnerOf(specimen.classes(), realJvms).watchedBy(coverage);
        Judgement judgement =
                Judge.judge(runner, panel.withOneCompiler(program.seed()).contenders(), limits);
        Dispute dispute = judgement.dispute();
        count(judgement.verdict() == Verdict.INCONCLUSIVE ? judgement.reason() : null, dispute != null);
        if (dispute != null) {
            triage.file(program.seed(), specimen, judgement, dispute);
            if (dispute.actual().ending() == Ending.OUT_OF_TIME && dispute.suspect() instanceof OwnEngine) {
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
