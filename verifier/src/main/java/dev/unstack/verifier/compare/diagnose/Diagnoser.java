package dev.unstack.verifier.compare.diagnose;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.diagnose.Alignment.Mismatch;
import dev.unstack.verifier.trial.Baseline;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.OwnMachine;
import dev.unstack.verifier.trial.Result;
import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Explains why machines differ on a program, by running it again some twenty times. */
public final class Diagnoser {
    private static final String INTERPRETERS_AGREE =
            "The stack interpreter and the register VM agree, so the cause lies"
                    + " in the runtime that they share, or in the real JVM.";

    /** A run with an observer takes this many times as long as one without, at most. */
    private static final int SLOWDOWN_WHEN_OBSERVED = 10;

    private static final int RERUNS_IF_VARYING = 4;

    private final Subject subject;
    private final OwnMachine machine;
    private final Budget budget;
    private final List<String> notes = new ArrayList<>();

    private Diagnoser(Subject subject, OwnMachine machine, Budget budget) {
        this.subject = subject;
        this.machine = machine;
        this.budget = budget;
    }

    /** Sets a register VM or the JIT beside the stack interpreter, on a program that is known to end. */
    public static Diagnosis diagnose(Subject subject, OwnMachine machine) {
        Baseline baseline = Baseline.of(subject, Budget.UNLIMITED);
        Result actual = machine.run(subject, baseline.ample());
        if (actual.equals(baseline.result())) {
            return Diagnosis.none(INTERPRETERS_AGREE);
        }
        return diagnose(subject, new Dispute(OwnMachine.stack(), baseline.result(), machine, actual), baseline.ample());
    }

    /** Explains a dispute that arose within a budget. */
    public static Diagnosis diagnose(Subject subject, Dispute dispute, Budget budget) {
        OwnMachine machine = dispute.registerMachine();
        if (machine == null) {
            return Diagnosis.none(INTERPRETERS_AGREE);
        } else if (dispute.actual().ending() == Ending.OUT_OF_TIME) {
            return Diagnosis.none("It is not bisected, as each attempt would hang too.");
        }
        return new Diagnoser(subject, machine, budget.forOtherEngines()).explain(dispute);
    }

    /** Finds the pass at fault, and nothing more. Returns null if no pass is. */
    public static @Nullable Culprit blame(Subject subject, Dispute dispute, Budget budget) {
        if (!(dispute.suspect() instanceof OwnMachine suspect) || !suspect.runsRegisterCode()) {
            return null;
        }
        return new Bisector(
                        suspect.pipeline(),
                        variant -> !suspect.withPipeline(variant)
                                .run(subject, budget)
                                .equals(dispute.expected()))
                .find();
    }

    private Diagnosis explain(Dispute dispute) {
        Culprit culprit = blame(subject, dispute, budget);
        MethodId miscompiled = miscompiledMethod(dispute);
        if (miscompiled != null) {
            notes.add("At fault: the compiled code of " + miscompiled
                    + ". The difference goes when that is interpreted.");
        }
        if (culprit == null && machine.equals(dispute.suspect())) {
            notes.add("No pass is at fault: the difference shows without any.");
        }
        return new Diagnosis(firstDivergence(), culprit, miscompiled, List.copyOf(notes));
    }

    private @Nullable MethodId miscompiledMethod(Dispute dispute) {
        JitOptions compiler = machine.compiler();
        if (compiler == null) {
            return null;
        }
        return Bisector.lastMethodNeeded(mayCompile -> !machine.withCompiler(compiler.withFilter(mayCompile))
                .run(subject, budget)
                .equals(dispute.expected()));
    }

    private @Nullable Divergence firstDivergence() {
        List<Trace> onStack = repeatableTraces();
        List<Trace> onRegisters =
                record(machine.withCompiler(null), EventRecorder.recording()).traces();
        boolean isOptimised = !machine.pipeline().passes().isEmpty();
        for (int thread = 0; thread < Math.min(onStack.size(), onRegisters.size()); thread++) {
            Mismatch mismatch = Alignment.firstMismatch(onStack.get(thread), onRegisters.get(thread), isOptimised);
            if (mismatch != null) {
                return new Divergence(
                        thread,
                        record(OwnMachine.stack(), EventRecorder.seeking(thread, mismatch.stack()))
                                .found(),
                        record(machine.withCompiler(null), EventRecorder.seeking(thread, mismatch.register()))
                                .found());
            }
        }
        if (onStack.stream().anyMatch(Trace::isCut)) {
            notes.add(String.format(
                    Locale.ROOT,
                    "Only the first %,d calls, returns, heap writes and throws could be compared, and they agree.",
                    onStack.stream().mapToInt(Trace::size).sum()));
        }
        return null;
    }

    /** A value with few bits may repeat by chance, so a program that has varied once is run a few times more. */
    private List<Trace> repeatableTraces() {
        List<Trace> traces =
                record(OwnMachine.stack(), EventRecorder.recording()).traces();
        boolean hasVaried = false;
        for (int run = 0; run < (hasVaried ? RERUNS_IF_VARYING : 1); run++) {
            List<Trace> again =
                    record(OwnMachine.stack(), EventRecorder.recording()).traces();
            for (int thread = 0; thread < Math.min(traces.size(), again.size()); thread++) {
                hasVaried |= !traces.get(thread).reconcileWith(again.get(thread));
            }
        }
        return traces;
    }

    private EventRecorder record(OwnMachine interpreter, EventRecorder recorder) {
        interpreter.run(
                subject, new Budget(budget.steps(), budget.time().multipliedBy(SLOWDOWN_WHEN_OBSERVED)), recorder);
        return recorder;
    }
}
