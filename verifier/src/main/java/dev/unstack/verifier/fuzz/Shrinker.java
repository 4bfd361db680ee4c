package dev.unstack.verifier.fuzz;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.fuzz.reduce.Reducer;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a program, and the pipeline, while it differs in the same way: the same two contenders end as they did, and
 * if a pass is at fault, the difference still goes when that pass is switched off. So a reduction does not slip from
 * one fault to another.
 */
public final class Shrinker {
    private final Lineup lineup;
    private final Limits limits;
    private final BooleanSupplier mustStop;
    private final Consumer<ClassFiles> watcher;

    /** The watcher is shown each smaller program. When it must stop, a shrinker settles for the last of them. */
    public Shrinker(Lineup lineup, Limits limits, BooleanSupplier mustStop, Consumer<ClassFiles> watcher) {
        this.lineup = lineup;
        this.limits = limits;
        this.mustStop = mustStop;
        this.watcher = watcher;
    }

    /** Shrinks and explains a program on which the contenders have been judged to differ. */
    public Reproducer shrink(Specimen specimen, Judgement judgement) {
        DifferingPair pair = Objects.requireNonNull(judgement.differingPair());
        int size = specimen.classes().instructionCount();
        if (pair.actual().ending() == Ending.OUT_OF_TIME) {
            Diagnosis none = Diagnosis.none("It is not shrunk, as each attempt would hang too.");
            return new Reproducer(specimen.classes(), pair, judgement.groups(), none, size);
        }
        SameDifference goal = new SameDifference(specimen.conditionedAs(judgement), pair);
        goal.dropPasses(specimen.classes());
        ClassFiles smallest = Reducer.reduce(specimen.classes(), goal);
        goal.dropPasses(smallest);

        Runner runner = specimen.staging().apply(smallest);
        Judgement again = Judge.judge(runner, lineupOf(goal.suspect).contenders(), limits);
        DifferingPair remaining = again.differingPair();
        if (remaining == null) {
            Diagnosis none = Diagnosis.none("It is not shrunk, as the difference does not show in every run.");
            return new Reproducer(specimen.classes(), pair, judgement.groups(), none, size);
        }
        Diagnosis diagnosis = remaining.diagnose(again.conditioned(runner), limits);
        return new Reproducer(smallest, remaining, again.groups(), diagnosis, size);
    }

    private Lineup lineupOf(Contender suspect) {
        if (!(suspect instanceof OwnEngine own)) {
            return lineup;
        }
        JitOptions compiler = own.compiler();
        Lineup narrowed = compiler == null ? lineup : lineup.withCompilers(List.of(compiler));
        // A suspect at a lower level has no passes to lose.
        return own.translates() && own.pipeline().level() == lineup.pipeline().level()
                ? narrowed.withPipeline(own.pipeline())
                : narrowed;
    }

    private final class SameDifference implements Reducer.Goal {
        private final Specimen specimen;
        private final DifferingPair pair;
        private final Set<MethodId> entered = new HashSet<>();
        private final Limits ample;
        private final @Nullable Culprit culprit;
        private Contender suspect;

        SameDifference(Specimen specimen, DifferingPair pair) {
            Runner runner = specimen.runner();
            this.specimen = specimen;
            this.pair = pair;
            Outcome original = runner.run(OwnEngine.STACK.counted(Encoding.BYTES), limits);
            original.measurement()
                    .names()
                    .forEach(name -> entered.add(new MethodId(name.owner(), name.name(), name.descriptor())));
            ample = original.isComplete() ? limits.ampleAfter(original) : limits;
            suspect = pair.suspect();
            culprit = Diagnoser.blame(runner, suspect, limits);
        }

        /** Every pass that stays would pin code in place: a method, say, that is just too long to be inlined. */
        void dropPasses(ClassFiles classes) {
            if (!(suspect instanceof OwnEngine own)) {
                return;
            }
            OwnEngine narrowest = own;
            for (int index = own.pipeline().passes().size() - 1; index >= 0 && !isOutOfTime(); index--) {
                List<Pass> fewer = new ArrayList<>(narrowest.pipeline().passes());
                fewer.remove(index);
                narrowest = shows(classes, own.withPasses(fewer)) ? own.withPasses(fewer) : narrowest;
            }
            suspect = narrowest;
        }

        /** One that must agree with the reference. The reference itself shows up a candidate that is random. */
        private Contender controlFor(Contender contender) {
            if (culprit == null || !(contender instanceof OwnEngine own)) {
                return pair.reference();
            }
            List<Pass> innocent = new ArrayList<>(own.pipeline().passes());
            innocent.removeIf(pass -> pass.name().equals(culprit.pass()));
            return own.withPasses(innocent);
        }

        private boolean shows(ClassFiles candidate, Contender contender) {
            Runner runner = specimen.staging().apply(candidate);
            if (pair.reference() instanceof HostJvm
                    && runner.run(OwnEngine.STACK, ample).isAtLimit()) {
                return false;
            }
            Outcome expected = runner.run(pair.reference(), ample);
            Limits others = ample.ampleAfter(expected);
            return expected.endsLike(pair.expected())
                    && pair.isRepeatedBy(expected, runner.run(contender, others))
                    && runner.run(controlFor(contender), others).agreesWith(expected);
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
            return specimen.mainClass().replace('.', '/');
        }

        @Override
        public boolean mayRun(MethodId method) {
            return entered.isEmpty() || entered.contains(method);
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
