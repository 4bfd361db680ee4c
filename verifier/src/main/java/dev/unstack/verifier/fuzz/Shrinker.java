package dev.unstack.verifier.fuzz;

import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.diagnose.Culprit;
import dev.unstack.verifier.diagnose.Diagnoser;
import dev.unstack.verifier.diagnose.Diagnosis;
import dev.unstack.verifier.reduce.Reducer;
import dev.unstack.verifier.trial.Baseline;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.Jury;
import dev.unstack.verifier.trial.Machine;
import dev.unstack.verifier.trial.OwnMachine;
import dev.unstack.verifier.trial.Result;
import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Subject;
import dev.unstack.verifier.trial.Trial;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a program while it differs in the same way: the same two machines end as they did, and if a pass is at fault,
 * the difference still goes when that pass is switched off. So a reduction does not slip from one fault to another.
 */
public final class Shrinker {
    private final Jury jury;
    private final Budget budget;
    private final BooleanSupplier mustStop;
    private final Consumer<ClassFiles> watcher;

    /** The watcher is shown each smaller program. When it must stop, a shrinker settles for the last of them. */
    public Shrinker(Jury jury, Budget budget, BooleanSupplier mustStop, Consumer<ClassFiles> watcher) {
        this.jury = jury;
        this.budget = budget;
        this.mustStop = mustStop;
        this.watcher = watcher;
    }

    /** Shrinks and explains a program whose trial has ended in this dispute. */
    public Reproducer shrink(Specimen specimen, Trial trial, Dispute dispute) {
        int size = specimen.classes().instructionCount();
        if (dispute.actual().ending() == Ending.OUT_OF_TIME) {
            Diagnosis none = Diagnosis.none("It is not shrunk, as each attempt would hang too.");
            return new Reproducer(specimen.classes(), dispute, trial.camps(), none, size);
        }
        ClassFiles smallest = Reducer.reduce(specimen.classes(), new SameDifference(specimen, dispute));
        Subject subject = specimen.with(smallest).subject();
        Trial retrial = jury.hear(subject, budget);
        Dispute remaining = retrial.dispute();
        if (remaining == null) {
            Diagnosis none = Diagnosis.none("It is not shrunk, as the difference does not show in every run.");
            return new Reproducer(specimen.classes(), dispute, trial.camps(), none, size);
        }
        return new Reproducer(
                smallest, remaining, retrial.camps(), Diagnoser.diagnose(subject, remaining, budget), size);
    }

    private final class SameDifference implements Reducer.Goal {
        private final Specimen specimen;
        private final Dispute dispute;
        private final Baseline original;
        private final String mainClass;

        /** A machine that must agree with the reference. Even the reference itself shows up a candidate that is random. */
        private final Machine control;

        SameDifference(Specimen specimen, Dispute dispute) {
            Subject subject = specimen.subject();
            this.specimen = specimen;
            this.dispute = dispute;
            original = Baseline.of(subject, budget);
            mainClass = subject.entry().className().replace('.', '/');
            control = controlFor(Diagnoser.blame(subject, dispute, original.ample()));
        }

        private Machine controlFor(@Nullable Culprit culprit) {
            if (culprit == null || !(dispute.suspect() instanceof OwnMachine suspect)) {
                return dispute.reference();
            }
            TranslationOptions pipeline = suspect.pipeline();
            return suspect.withPipeline(pipeline.withFilter(
                    (method, index) -> !pipeline.passes().get(index).name().equals(culprit.pass())));
        }

        @Override
        public boolean holdsFor(ClassFiles candidate) {
            Subject subject = specimen.with(candidate).subject();
            Budget ample = original.ample();
            Result expected = dispute.reference().run(subject, ample);
            boolean holds = expected.endsLike(dispute.expected())
                    && dispute.isRepeatedBy(expected, dispute.suspect().run(subject, ample.forOtherEngines()))
                    && control.run(subject, ample.forOtherEngines()).equals(expected);
            if (holds) {
                watcher.accept(candidate);
            }
            return holds;
        }

        @Override
        public String mainClass() {
            return mainClass;
        }

        @Override
        public boolean mayRun(MethodId method) {
            return original.entered().contains(method);
        }

        @Override
        public boolean mayEdit(MethodId method) {
            return specimen.isEditable().test(method);
        }

        @Override
        public boolean isOutOfTime() {
            return mustStop.getAsBoolean();
        }
    }
}
