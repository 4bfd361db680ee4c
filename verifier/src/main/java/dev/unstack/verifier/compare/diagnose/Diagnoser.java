package dev.unstack.verifier.compare.diagnose;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.Transformed;
import dev.unstack.verifier.tool.Versions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Explains why an engine differs from the stack interpreter on a program, by running it again some twenty times. */
public final class Diagnoser {
    private static final String INTERPRETERS_AGREE =
            "Unstack's engines agree, so the cause lies in the runtime that they share, or in the real JVM.";

    /** A run with an observer takes this many times as long as one without, at most. */
    static final int SLOWDOWN_WHEN_OBSERVED = 10;

    private static final int RERUNS_IF_VARYING = 4;
    private static final int RUNS_IN_A_DIAGNOSIS = 20;

    private final InProcess runner;
    private final OwnEngine engine;
    private final Outcome expected;
    private final Limits ample;
    private final List<String> notes = new ArrayList<>();

    /**
     * The search, as work for the process where the engines run.
     *
     * @param isSuspect whether the engine is thought to be wrong, and not the stack interpreter
     * @param wantsAll whether to find more than the pass at fault
     */
    private record Search(OwnEngine engine, Limits limits, boolean isSuspect, boolean wantsAll)
            implements Job<Diagnosis> {
        @Override
        public Diagnosis perform(InProcess runner) {
            Diagnoser diagnoser = new Diagnoser(runner, engine, limits);
            return wantsAll ? diagnoser.explain(isSuspect) : new Diagnosis(null, diagnoser.culprit(), null, List.of());
        }

        @Override
        public Class<Diagnosis> resultType() {
            return Diagnosis.class;
        }

        Optional<Diagnosis> on(Runner runner) {
            return runner.perform(this, timeToSearch(limits));
        }
    }

    private Diagnoser(InProcess runner, OwnEngine engine, Limits limits) {
        this.runner = runner;
        this.engine = engine;
        this.expected = runner.run(OwnEngine.STACK.counted(Encoding.BYTES), limits);
        this.ample = limits.ampleAfter(expected);
    }

    /**
     * Explains a difference that arose within some limits.
     *
     * @param engine the party to it that runs translated code, if either does
     * @param actual what the suspect did
     */
    public static Diagnosis diagnose(
            Runner runner, @Nullable OwnEngine engine, Contender suspect, Outcome actual, Limits limits) {
        if (suspect instanceof Transformed && runner instanceof Versions versions) {
            return VersionDiagnoser.diagnose(versions, actual, limits, timeToSearch(limits));
        } else if (engine == null) {
            return Diagnosis.none(INTERPRETERS_AGREE);
        } else if (actual.ending() == Ending.OUT_OF_TIME) {
            return Diagnosis.none("It is not bisected, as each attempt would hang too.");
        }
        return new Search(engine.uncounted(), limits, engine.equals(suspect), true)
                .on(runner)
                .orElse(Diagnosis.none("The search for the cause did not finish."));
    }

    private static Duration timeToSearch(Limits limits) {
        return limits.withTime(limits.time().multipliedBy(RUNS_IN_A_DIAGNOSIS)).time();
    }

    /** Finds the pass at fault, and nothing more. Returns null if no pass is. */
    public static @Nullable Culprit blame(Runner runner, Contender suspect, Limits limits) {
        return suspect instanceof OwnEngine engine && engine.translates()
                ? new Search(engine.uncounted(), limits, true, false)
                        .on(runner)
                        .map(Diagnosis::culprit)
                        .orElse(null)
                : null;
    }

    private boolean goesWrong(OwnEngine variant) {
        return !runner.run(variant, ample).agreesWith(expected);
    }

    private @Nullable Culprit culprit() {
        return new Bisector(engine.pipeline(), variant -> goesWrong(engine.withPipeline(variant))).find();
    }

    private Diagnosis explain(boolean isSuspect) {
        if (!goesWrong(engine)) {
            return Diagnosis.none("The engines agree when they are run again in one process.");
        }
        Culprit culprit = isSuspect ? culprit() : null;
        MethodId miscompiled = miscompiledMethod();
        if (miscompiled != null) {
            notes.add("At fault: the compiled code of " + miscompiled
                    + ". The difference goes when that is interpreted.");
        }
        if (culprit == null && isSuspect) {
            notes.add("No pass is at fault: the difference shows without any.");
        }
        return new Diagnosis(firstDivergence(), culprit, miscompiled, List.copyOf(notes));
    }

    private @Nullable MethodId miscompiledMethod() {
        JitOptions compiler = engine.compiler();
        return compiler == null
                ? null
                : Bisector.lastMethodNeeded(
                        mayCompile -> goesWrong(engine.withCompiler(compiler.withFilter(mayCompile))));
    }

    private @Nullable Divergence firstDivergence() {
        OwnEngine interpreter = engine.withCompiler(null);
        List<EventLog> onStack = repeatableTraces();
        List<EventLog> onRegisters =
                record(interpreter, EventRecorder.recording()).traces();
        boolean isOptimised = !engine.pipeline().passes().isEmpty();
        for (int thread = 0; thread < Math.min(onStack.size(), onRegisters.size()); thread++) {
            Alignment.Mismatch mismatch =
                    Alignment.firstMismatch(onStack.get(thread), onRegisters.get(thread), isOptimised);
            if (mismatch != null) {
                return new Divergence(
                        thread,
                        record(OwnEngine.STACK, EventRecorder.seeking(thread, mismatch.stack()))
                                .found(),
                        record(interpreter, EventRecorder.seeking(thread, mismatch.register()))
                                .found());
            }
        }
        if (onStack.stream().anyMatch(EventLog::isCut)) {
            notes.add(String.format(
                    Locale.ROOT,
                    "Only the first %,d calls, returns, heap writes and throws could be compared, and they agree.",
                    onStack.stream().mapToInt(EventLog::size).sum()));
        }
        return null;
    }

    /** A value with few bits may repeat by chance, so a program that has varied once is run a few times more. */
    private List<EventLog> repeatableTraces() {
        List<EventLog> traces =
                record(OwnEngine.STACK, EventRecorder.recording()).traces();
        boolean hasVaried = false;
        for (int run = 0; run < (hasVaried ? RERUNS_IF_VARYING : 1); run++) {
            List<EventLog> again =
                    record(OwnEngine.STACK, EventRecorder.recording()).traces();
            for (int thread = 0; thread < Math.min(traces.size(), again.size()); thread++) {
                hasVaried |= !traces.get(thread).reconcileWith(again.get(thread));
            }
        }
        return traces;
    }

    private EventRecorder record(OwnEngine interpreter, EventRecorder recorder) {
        runner.watchedBy(recorder).run(interpreter, ample.withTime(ample.time().multipliedBy(SLOWDOWN_WHEN_OBSERVED)));
        return recorder;
    }
}
