package dev.unstack.verifier.fuzz.through;

import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.fuzz.Symptom;
import dev.unstack.verifier.fuzz.reduce.BatchReducer;
import dev.unstack.verifier.fuzz.reduce.Reducer;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.tool.Batches;
import dev.unstack.verifier.tool.Subject;
import dev.unstack.verifier.tool.Versions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Shrinks programs that a tool gets wrong. The candidates of all of them share each run of the tool. */
public final class ToolShrinker {
    /** The class files of one program's candidates in a round. */
    private static final int BYTES_IN_A_ROUND = 100_000;

    /** The same where the first candidate that holds ends the round. */
    private static final int BYTES_IN_A_SEARCH = 30_000;

    /** Each round for a program that hangs the tool takes the tool's whole time limit, and often several times. */
    private static final int MOST_ROUNDS_FOR_A_HANG = 8;

    private static final Duration SPARE_TIME = Duration.ofSeconds(3);

    private final Bench bench;
    private final BooleanSupplier mustStop;
    private final Consumer<ClassFiles> watcher;

    /** The watcher is shown each smaller program. When it must stop, a shrinker settles for the last of them. */
    public ToolShrinker(Bench bench, BooleanSupplier mustStop, Consumer<ClassFiles> watcher) {
        this.bench = bench;
        this.mustStop = mustStop;
        this.watcher = watcher;
    }

    /** Starts on a program. Nothing is tried until it is given to one of the methods that shrink. */
    public Shrinking start(Case given, int mostRounds) {
        boolean hangs = given.symptom().text().endsWith(Batches.HANG);
        return new Shrinking(given, hangs ? Math.min(mostRounds, MOST_ROUNDS_FOR_A_HANG) : mostRounds);
    }

    /** Shrinks programs that show their symptoms in any package. */
    public void shrinkInBatches(List<Shrinking> all) {
        Map<Boolean, List<Shrinking>> byCrash = all.stream()
                .collect(Collectors.partitioningBy(each -> each.given.symptom().kind() == Symptom.Kind.CRASH));
        List<Shrinking> open = new ArrayList<>(byCrash.getOrDefault(false, List.of()));
        while (!open.isEmpty() && !mustStop.getAsBoolean()) {
            open.removeIf(each -> each.propose(BYTES_IN_A_ROUND).isEmpty());
            tryTogether(open);
        }
        byCrash.getOrDefault(true, List.of()).forEach(this::shrinkCrash);
    }

    private void tryTogether(List<Shrinking> open) {
        List<Subject> subjects = new ArrayList<>();
        List<Consumer<Versions>> tests = new ArrayList<>();
        for (Shrinking each : open) {
            for (int index = 0; index < each.round.size(); index++) {
                int candidate = index;
                subjects.add(each.round.get(index));
                tests.add(versions -> each.test(candidate, versions));
            }
        }
        bench.batches().visitRoughly(subjects, bench.quick(), (index, versions) -> {
            tests.get(index).accept(versions);
            return !mustStop.getAsBoolean();
        });
        open.forEach(Shrinking::learn);
    }

    /** Each candidate that holds takes the tool down with all the others, so a round ends at the first. */
    private void shrinkCrash(Shrinking crash) {
        while (!mustStop.getAsBoolean() && !crash.propose(BYTES_IN_A_SEARCH).isEmpty()) {
            bench.batches()
                    .search(
                            crash.round,
                            failure -> crash.given.symptom().text().endsWith(failure),
                            bench.quick(),
                            (index, versions) -> !crash.test(index, versions) && !mustStop.getAsBoolean());
            crash.learn();
        }
    }

    /** Shrinks a program that has to keep its names, so that each candidate takes a run of the tool. */
    public void shrinkAlone(Shrinking one) {
        while (!mustStop.getAsBoolean() && !one.propose(BYTES_IN_A_SEARCH).isEmpty()) {
            boolean holds = false;
            for (int index = 0; index < one.round.size() && !holds && !mustStop.getAsBoolean(); index++) {
                int candidate = index;
                holds = bench.batches()
                        .alone(one.round.get(index), bench.quick(), versions -> one.test(candidate, versions));
            }
            one.learn();
        }
    }

    /** One program on its way down. */
    public final class Shrinking implements Reducer.Goal {
        private final Case given;
        private final Limits ample;
        private final Set<MethodId> entered;
        private final BatchReducer reducer;
        private final List<ClassFiles> history = new ArrayList<>();
        private final Map<Integer, Boolean> answers = new HashMap<>();
        private List<Subject> round = List.of();

        private int roundsLeft;

        private Shrinking(Case given, int mostRounds) {
            this.roundsLeft = mostRounds;
            this.given = given;
            Outcome original = given.specimen().runner().run(OwnEngine.STACK.counted(Encoding.BYTES), given.limits());
            entered = Set.copyOf(original.measurement().names());
            ample = given.limits()
                    .ampleAfter(original)
                    .withTime(original.time().multipliedBy(10).plus(SPARE_TIME));
            reducer = new BatchReducer(given.specimen().classes(), this);
            history.add(given.specimen().classes());
        }

        /** Offers a version that is likely to go wrong in the same way, and a better start. */
        void suggest(ClassFiles version) {
            reducer.suggest(version);
        }

        /** The versions that it has gone through, from the original to the smallest. */
        public List<ClassFiles> history() {
            return history;
        }

        private List<Subject> propose(int bytes) {
            answers.clear();
            round = roundsLeft-- <= 0
                    ? List.of()
                    : reducer.propose(bytes).stream().map(given::subjectOf).toList();
            return round;
        }

        private boolean test(int candidate, Versions versions) {
            boolean holds = given.isShownBy(versions, ample);
            answers.put(candidate, holds);
            return holds;
        }

        private void learn() {
            reducer.learn(answers);
            if (!reducer.best().hasSameBytesAs(history.get(history.size() - 1))) {
                history.add(reducer.best());
                watcher.accept(reducer.best());
            }
        }

        /** A real JVM cannot count steps, so it is given only programs that are known to end. */
        @Override
        public boolean holdsFor(ClassFiles candidate) {
            return given.specimen()
                    .staging()
                    .apply(candidate)
                    .run(OwnEngine.STACK, ample)
                    .isComplete();
        }

        @Override
        public String mainClass() {
            return given.specimen().mainClass().replace('.', '/');
        }

        @Override
        public boolean mayRun(MethodId method) {
            return entered.isEmpty() || entered.contains(method);
        }

        @Override
        public boolean mayEdit(MethodId method) {
            return given.specimen().isEditable().test(method);
        }

        @Override
        public boolean isOutOfTime() {
            return mustStop.getAsBoolean();
        }
    }
}
