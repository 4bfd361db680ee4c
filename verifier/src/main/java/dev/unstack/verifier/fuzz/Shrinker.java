package dev.unstack.verifier.fuzz;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.fuzz.reduce.Reducer;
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
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a program, and the pipeline, while it differs in the same way: the same two machines end as they did, and
 * if a pass is at fault, the difference still goes when that pass is switched off. So a reduction does not slip from
 * one fault to another.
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
        SameDifference goal = new SameDifference(specimen, dispute);
        goal.dropPasses(specimen.classes());
        ClassFiles smallest = Reducer.reduce(specimen.classes(), goal);
        goal.dropPasses(smallest);
        Subject subject = specimen.with(smallest).subject();
        Trial retrial = juryOf(goal.suspect).hear(subject, budget);
        Dispute remaining = retrial.dispute();
        if (remaining == null) {
            Diagnosis none = Diagnosis.none("It is not shrunk, as the difference does not show in every run.");
            return new Reproducer(specimen.classes(), dispute, trial.camps(), none, size);
        }
        return new Reproducer(
                smallest, remaining, retrial.camps(), Diagnoser.diagnose(subject, remaining, budget), size);
    }

    private Jury juryOf(Machine suspect) {
        if (!(suspect instanceof OwnMachine own)) {
            return jury;
        }
        JitOptions compiler = own.compiler();
        Jury narrowed = compiler == null ? jury : jury.withCompilers(List.of(compiler));
        // A suspect at a lower level has no passes to lose.
        return own.runsRegisterCode()
                        && own.pipeline().level() == jury.pipeline().level()
                ? narrowed.withPipeline(own.pipeline())
                : narrowed;
    }

    private final class SameDifference implements Reducer.Goal {
        private final Specimen specimen;
        private final Dispute dispute;
        private final Baseline original;
        private final String mainClass;

        private final @Nullable Culprit culprit;
        private Machine suspect;

        SameDifference(Specimen specimen, Dispute dispute) {
            Subject subject = specimen.subject();
            this.specimen = specimen;
            this.dispute = dispute;
            original = Baseline.of(subject, budget);
            mainClass = subject.entry().className().replace('.', '/');
            culprit = Diagnoser.blame(subject, dispute, original.ample());
            suspect = dispute.suspect();
        }

        /** Every pass that stays would pin code in place: a method, say, that is just too long to be inlined. */
        void dropPasses(ClassFiles classes) {
            if (!(suspect instanceof OwnMachine own)) {
                return;
            }
            OwnMachine narrowest = own;
            for (int index = own.pipeline().passes().size() - 1; index >= 0 && !isOutOfTime(); index--) {
                List<Pass> fewer = new ArrayList<>(narrowest.pipeline().passes());
                fewer.remove(index);
                OwnMachine narrower = own.withPipeline(own.pipeline().withPasses(fewer));
                narrowest = shows(classes, narrower) ? narrower : narrowest;
            }
            suspect = narrowest;
        }

        /** A machine that must agree with the reference. The reference itself shows up a candidate that is random. */
        private Machine controlFor(Machine machine) {
            if (culprit == null || !(machine instanceof OwnMachine own)) {
                return dispute.reference();
            }
            String blamed = culprit.pass();
            TranslationOptions pipeline = own.pipeline();
            return own.withPipeline(pipeline.withFilter(
                    (method, index) -> !pipeline.passes().get(index).name().equals(blamed)));
        }

        private boolean shows(ClassFiles candidate, Machine machine) {
            Subject subject = specimen.with(candidate).subject();
            Budget ample = original.ample();
            Result expected = dispute.reference().run(subject, ample);
            return expected.endsLike(dispute.expected())
                    && dispute.isRepeatedBy(expected, machine.run(subject, ample.forOtherEngines()))
                    && controlFor(machine).run(subject, ample.forOtherEngines()).equals(expected);
        }

        @Override
        public boolean holdsFor(ClassFiles candidate) {
            boolean holds = shows(candidate, suspect);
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
