package dev.unstack.verifier.compare;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.compare.diagnose.Excerpt;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.MethodName;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.trace.Selection;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.run.JavaOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a program on each engine in turn, each in a fresh JVM, and judges the outcomes. */
public final class Comparer {
    private static final int RUNS_IN_A_DIAGNOSIS = 20;

    private final Program program;
    private final ComparisonOptions options;
    private final EngineLauncher launcher;
    private final Consumer<String> progress;
    private final Map<EngineKind, EngineRun> runs = new EnumMap<>(EngineKind.class);

    private Comparer(Program program, ComparisonOptions options, EngineLauncher launcher, Consumer<String> progress) {
        this.program = program;
        this.options = options;
        this.launcher = launcher;
        this.progress = progress;
    }

    /** Compares with an empty standard input. */
    public static Comparison compare(Program program, ComparisonOptions options) {
        return compare(program, options, InputStream.nullInputStream(), activity -> {});
    }

    /**
     * Compares the engines on a program.
     *
     * @param input what every run finds on its standard input
     * @param progress is told of each run as it starts
     * @throws BadInputException if the program cannot be started
     */
    public static Comparison compare(
            Program program, ComparisonOptions options, InputStream input, Consumer<String> progress) {
        try (EngineLauncher launcher = new EngineLauncher(input)) {
            return new Comparer(program, options, launcher, progress).compare();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while comparing " + program.mainClass(), e);
        }
    }

    private Comparison compare() throws IOException, InterruptedException {
        checkOptions();
        String doubt = runAll();
        if (doubt != null) {
            return conclude(Verdict.INCONCLUSIVE, doubt, null);
        }
        if (runs.values().stream().map(EngineRun::outcome).distinct().count() == 1) {
            return conclude(Verdict.AGREE, listEngines() + " give the same output and exit status", null);
        }
        Difference difference = Difference.among(List.copyOf(runs.values()));
        String fickleness = fickleness();
        if (fickleness != null) {
            return conclude(Verdict.INCONCLUSIVE, fickleness, difference);
        }
        EngineKind loner = difference.standsAlone();
        return conclude(
                Verdict.DIFFER,
                loner == null
                        ? listEngines() + " do not agree"
                        : loner.description() + " stands alone against the others",
                difference);
    }

    /** Returns why the program's own behaviour may account for a difference, or null if nothing suggests that. */
    private @Nullable String fickleness() throws IOException, InterruptedException {
        HostJvm host = options.host();
        EngineRun reference = run(EngineKind.STACK);
        EngineRun witness = host == null ? reference : run(EngineKind.HOST);
        boolean collectorIsChosen = host == null
                || EngineJvm.namesACollector(program.javaOptions())
                || EngineJvm.namesACollector(host.options());
        Repeatability.Rerun rerun = extra -> launch(witness.engine(), program.withJavaOptions(extra));
        long stackSize = program.options().valueOf(JavaOption.STACK_SIZE) == null
                ? 0
                : program.options().stackSize();
        String reason = new Repeatability(witness, rerun, stackSize, collectorIsChosen).check();
        if (reason != null || reference.outcome().equals(witness.outcome())) {
            return reason;
        }
        // The reference ran first, so it alone may have missed a file that every run leaves behind.
        EngineRun again = launch(EngineKind.STACK, program);
        return again.doubt() != null || again.outcome().equals(reference.outcome())
                ? null
                : Repeatability.disagreement(reference, again)
                        + "it has a race, or finds a file that an earlier run left";
    }

    private void checkOptions() throws InterruptedException {
        // A plug-in that does not load, or an unknown pass, is refused here and not in a child.
        options.translation().toOptions();
        if (program.javaOptions().stream().anyMatch(option -> option.startsWith("-X"))) {
            launcher.checkStarts(HostJvm.current().java(), program.javaOptions());
        }
        HostJvm host = options.host();
        if (host != null && !host.equals(HostJvm.current())) {
            launcher.checkStarts(host.java(), host.options());
        }
    }

    /**
     * Returns the first reason to doubt a run. The interpreters go first, since only they can count steps: the others
     * are started on a program that is known to end.
     */
    private @Nullable String runAll() throws IOException, InterruptedException {
        List<EngineKind> order = new ArrayList<>(options.ownEngines());
        if (options.host() != null) {
            order.add(EngineKind.HOST);
        }
        String doubt = null;
        for (EngineKind engine : order) {
            if (doubt == null
                    || (engine == EngineKind.REGISTER && run(EngineKind.STACK).limitReached() == null)) {
                EngineRun run = launch(engine, program);
                runs.put(engine, run);
                doubt = doubt == null ? run.doubt() : doubt;
            }
        }
        String refusal = run(EngineKind.STACK).report().refusal();
        if (refusal != null && !hostStarted()) {
            throw new BadInputException(refusal);
        }
        return doubt;
    }

    /** If java starts a program that we refuse, that is a difference and not bad input. */
    private boolean hostStarted() {
        EngineRun host = runs.get(EngineKind.HOST);
        return host != null
                && !(host.outcome().exitCode() == 1
                        && host.outcome().standardError().beginning().contains("Error: "));
    }

    private EngineRun launch(EngineKind engine, Program variant) throws IOException, InterruptedException {
        progress.accept("running on " + engine.description());
        if (engine == EngineKind.HOST) {
            return launcher.onHost(
                    Objects.requireNonNull(options.host()),
                    variant,
                    options.limits().timeout());
        }
        boolean lists = options.traced() && engine == EngineKind.REGISTER;
        EngineRequest.Task task = lists ? EngineRequest.Task.RUN_AND_LIST : EngineRequest.Task.RUN;
        return launcher.onEngine(
                request(task, engine, variant, options.translation()),
                options.limits().timeout());
    }

    private EngineRequest request(
            EngineRequest.Task task, EngineKind engine, Program variant, TranslationSettings translation) {
        List<MethodName> entered =
                engine == EngineKind.REGISTER ? measurement(EngineKind.STACK).names() : List.of();
        return new EngineRequest(
                task,
                engine,
                variant,
                translation,
                options.jit(),
                options.limits().maxSteps(),
                entered,
                null);
    }

    private Comparison conclude(Verdict verdict, String reason, @Nullable Difference difference)
            throws IOException, InterruptedException {
        Map<EngineKind, Outcome> outcomes = new EnumMap<>(EngineKind.class);
        runs.forEach((engine, run) -> outcomes.put(engine, run.outcome()));
        Tradeoff tradeoff = Tradeoff.of(measurement(EngineKind.STACK), measurement(EngineKind.REGISTER));
        boolean measurable = verdict != Verdict.DIFFER && runs.values().stream().allMatch(EngineRun::ranToItsEnd);
        List<PipelineStep> steps = measurable && options.byPass() ? measureSteps() : List.of();
        Map<EngineKind, Timing> timings = measurable && options.timed() ? takeTimes() : Map.of();
        Diagnosis diagnosis = verdict == Verdict.DIFFER ? diagnose() : null;
        return new Comparison(
                program,
                options,
                verdict,
                reason,
                Collections.unmodifiableMap(outcomes),
                difference,
                diagnosis,
                tradeoff,
                steps,
                timings,
                options.traced() ? takeTraces(Excerpt.of(diagnosis)) : Map.of(),
                runs.containsKey(EngineKind.REGISTER)
                        ? run(EngineKind.REGISTER).report().code()
                        : List.of());
    }

    private Map<EngineKind, Trace> takeTraces(Excerpt excerpt) throws IOException, InterruptedException {
        progress.accept("recording steps");
        return Map.of(
                EngineKind.STACK, takeTrace(EngineKind.STACK, excerpt.stack()),
                EngineKind.REGISTER, takeTrace(EngineKind.REGISTER, excerpt.register()));
    }

    private Trace takeTrace(EngineKind engine, Selection selection) throws IOException, InterruptedException {
        EngineRequest request = request(EngineRequest.Task.TRACE, engine, program, options.translation());
        EngineRun run =
                launcher.onEngine(request.tracing(selection), options.limits().timeout());
        return Objects.requireNonNullElse(run.report().trace(), Trace.NONE);
    }

    private Diagnosis diagnose() throws IOException, InterruptedException {
        if (options.ownEngines().stream()
                        .map(engine -> run(engine).outcome())
                        .distinct()
                        .count()
                == 1) {
            return Diagnosis.none(
                    "Unstack's engines agree, so the cause lies in the runtime that they share, or in the real JVM.");
        }
        progress.accept("looking for the cause");
        boolean interpretersAgree =
                run(EngineKind.STACK).outcome().equals(run(EngineKind.REGISTER).outcome());
        EngineKind suspect = interpretersAgree && options.jit() != null ? EngineKind.JIT : EngineKind.REGISTER;
        Duration timeout = options.limits().timeout();
        EngineRun search = launcher.onEngine(
                request(EngineRequest.Task.DIAGNOSE, suspect, program, options.translation()),
                timeout == null ? null : timeout.multipliedBy(RUNS_IN_A_DIAGNOSIS));
        return Objects.requireNonNullElse(
                search.report().diagnosis(), Diagnosis.none("The search for the cause did not finish."));
    }

    private List<PipelineStep> measureSteps() throws IOException, InterruptedException {
        List<PipelineStep> steps = new ArrayList<>();
        List<TranslationSettings> prefixes = options.translation().prefixes();
        for (TranslationSettings prefix : prefixes) {
            progress.accept(
                    "measuring " + prefix.lastStep() + " (" + (steps.size() + 1) + " of " + prefixes.size() + ")");
            EngineRun run = steps.size() == prefixes.size() - 1
                    ? run(EngineKind.REGISTER)
                    : launcher.onEngine(
                            request(EngineRequest.Task.RUN, EngineKind.REGISTER, program, prefix),
                            options.limits().timeout());
            if (run.ranToItsEnd()) {
                Figures figures = Tradeoff.of(
                                measurement(EngineKind.STACK), run.report().measurement())
                        .register();
                steps.add(new PipelineStep(prefix.lastStep(), figures));
            } else {
                return List.of();
            }
        }
        return List.copyOf(steps);
    }

    private Map<EngineKind, Timing> takeTimes() throws IOException, InterruptedException {
        Map<EngineKind, Timing> timings = new EnumMap<>(EngineKind.class);
        Duration timeout = options.limits().timeout();
        for (EngineKind engine : options.ownEngines()) {
            progress.accept("timing " + engine.description());
            EngineRequest request = request(EngineRequest.Task.TIME, engine, program, options.translation());
            Timing timing = launcher.onEngine(request, timeout == null ? null : TimedRounds.allowance(timeout))
                    .report()
                    .timing();
            if (timing != null) {
                timings.put(engine, timing);
            }
        }
        return Collections.unmodifiableMap(timings);
    }

    private EngineRun run(EngineKind engine) {
        return Objects.requireNonNull(runs.get(engine));
    }

    private Measurement measurement(EngineKind engine) {
        EngineRun run = runs.get(engine);
        return run == null ? Measurement.NONE : run.report().measurement();
    }

    private String listEngines() {
        List<String> names = runs.keySet().stream().map(EngineKind::description).toList();
        return String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
    }
}
