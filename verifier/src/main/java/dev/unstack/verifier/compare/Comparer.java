package dev.unstack.verifier.compare;

import dev.unstack.verifier.compare.ComparisonOptions.Extra;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.compare.diagnose.Excerpt;
import dev.unstack.verifier.compare.passes.PassStudy;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.FileEffects;
import dev.unstack.verifier.run.Forked;
import dev.unstack.verifier.run.Isolation;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.run.Views;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Has a program judged, each contender in a fresh JVM, and takes the further runs that a report needs. */
public final class Comparer {
    private final Runner runner;
    private final Views views;
    private final ComparisonOptions options;
    private final List<Contender> contenders;
    private final Consumer<String> progress;

    private Comparer(
            Runner runner,
            Views views,
            ComparisonOptions options,
            List<Contender> contenders,
            Consumer<String> progress) {
        this.runner = runner;
        this.views = views;
        this.options = options;
        this.contenders = contenders;
        this.progress = progress;
    }

    /**
     * Compares the contenders on a program, and then leaves the files as one run of it does.
     *
     * @param progress is told of each stage as it starts
     * @throws BadInputException if the program cannot be started
     */
    public static ComparedProgram compare(
            Program program, ComparisonOptions options, StandardInput input, Consumer<String> progress)
            throws IOException {
        return compare(program, options, input, progress, options.contenders(), runner -> runner);
    }

    /** The same for any contenders, with a runner for them that is built on that of the program itself. */
    static ComparedProgram compare(
            Program program,
            ComparisonOptions options,
            StandardInput input,
            Consumer<String> progress,
            List<Contender> contenders,
            Function<Forked, Runner> wrapping)
            throws IOException {
        try (Processes processes = options.open(program.javaOptions(), input)) {
            Views views = processes.views();
            Forked runner =
                    processes.runnerOf(program).isolatedBy(views.isolation().keeping(true));
            Comparer comparer = new Comparer(wrapping.apply(runner), views, options, contenders, progress);
            ComparedProgram compared = comparer.compare(program);
            comparer.leaveFiles(runner);
            return compared;
        }
    }

    /** A view that did not hold is no picture of a run on the real files, so then there is such a run. */
    private void leaveFiles(Forked original) throws IOException {
        FileEffects kept = views.kept();
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted before any file was changed");
        } else if (kept == null || kept.held()) {
            views.commit();
        } else {
            Contender last = options.soleContender();
            progress.accept("running " + last.name() + " on the real files");
            original.isolatedBy(Isolation.NONE).run(last, options.limits());
        }
    }

    private ComparedProgram compare(Program program) {
        progress.accept("running " + contenders.stream().map(Contender::name).collect(Collectors.joining(", ")));
        Judgement judgement = Judge.judge(runner, contenders, options.limits());
        Runner conditioned = judgement.conditioned(runner);
        DifferingPair pair = judgement.differingPair();
        Diagnosis diagnosis = null;
        if (pair != null) {
            progress.accept("looking for the cause");
            diagnosis = pair.diagnose(conditioned, options.limits());
        }
        Tradeoff tradeoff = judgement.tradeoff(contenders, options.encoding());
        boolean isMeasurable = pair == null
                && judgement.outcomes().size() == contenders.size()
                && judgement.outcomes().values().stream().allMatch(Outcome::isComplete);
        return new ComparedProgram(
                program,
                options,
                judgement,
                diagnosis,
                tradeoff,
                isMeasurable && options.wants(Extra.BY_PASS)
                        ? studyPasses(conditioned, judgement, program)
                        : PassStudy.NONE,
                isMeasurable && options.wants(Extra.TIMES) ? takeTimes() : Map.of(),
                options.wants(Extra.TRACES) ? takeTraces(conditioned, Excerpt.of(diagnosis)) : Map.of(),
                Objects.requireNonNullElse(views.kept(), FileEffects.NONE).changes(),
                views.escapes());
    }

    private PassStudy studyPasses(Runner conditioned, Judgement judgement, Program program) {
        progress.accept("measuring each pass");
        Limits limits = options.limits().limitsSteps()
                ? options.limits()
                        .ampleAfter(judgement.reference())
                        .withTime(options.limits().time())
                : options.limits();
        Outcome whole = judgement.outcomeOf(register());
        StepMeasurer measurer =
                new StepMeasurer(conditioned, register(), whole, judgement.verdict() == Verdict.AGREE, limits);
        // What the JDK executes depends on what earlier runs have left in its caches.
        return program.executesJdk() ? measurer.measureApart() : measurer.measure(options.wants(Extra.TRACES));
    }

    private OwnEngine register() {
        return (OwnEngine) contenders.get(1);
    }

    private Map<String, Timing> takeTimes() {
        Map<String, Timing> timings = new LinkedHashMap<>();
        for (Contender contender : contenders) {
            if (contender instanceof OwnEngine engine) {
                progress.accept("timing " + engine.description());
                runner.perform(
                                new TimingJob(engine.uncounted()),
                                TimedRounds.allowance(options.limits().time()))
                        .ifPresent(timing -> timings.put(engine.key(), timing));
            }
        }
        return timings;
    }

    private Map<String, Trace> takeTraces(Runner conditioned, Excerpt excerpt) {
        progress.accept("recording steps");
        OwnEngine register = register();
        List<Trace> traces = SideBySide.map(
                List.of(
                        new TraceJob(OwnEngine.STACK, excerpt.stack()),
                        new TraceJob(register.uncounted(), excerpt.register())),
                runner.lanes(),
                job -> conditioned.perform(job, options.limits().time()).orElse(Trace.NONE));
        return Map.of(OwnEngine.STACK.key(), traces.get(0), register.key(), traces.get(1));
    }
}
