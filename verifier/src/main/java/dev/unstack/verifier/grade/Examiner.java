package dev.unstack.verifier.grade;

import dev.unstack.translator.allocate.SpillEverything;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.Shrinker;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Has the judge try a submission on every program, and scores it if it gets them all right. */
final class Examiner {
    /** Steps end a program that does not; time is the {@link Watchdog}'s business, and must decide nothing here. */
    private static final Limits WRITTEN = new Limits(2_000_000_000L, Duration.ofDays(1));

    /** Moves and constant loads are gone at this level, and nothing else: all further savings are the student's. */
    private static final TranslationOptions PLAIN =
            TranslationOptions.at(Level.O1).withChecks(true);

    private static final OwnEngine REFERENCE = OwnEngine.STACK.counted(Encoding.BYTES);

    /** Shrinking is bounded by attempts, not by time, so that the evidence is the same on every run. */
    private static final int ATTEMPTS_TO_SHRINK = 4000;

    private final Rules rules;
    private final List<Exercise> exercises;
    private final Machine machine;
    private final OwnEngine baseline;
    private final long baselineCost;

    /**
     * Tries the programs without any submission.
     *
     * @throws BadInputException if one cannot tell a right submission from a wrong one
     */
    Examiner(Rules rules, List<Exercise> exercises) {
        this.rules = rules;
        this.exercises = exercises;
        boolean allocates = rules.stage() == Stage.ALLOCATOR;
        machine = allocates ? Machine.named("register-" + rules.registers()) : Machine.REGISTER;
        baseline = engine(allocates ? PLAIN.withAllocator(new SpillEverything()) : PLAIN);
        List<Judgement> judgements = exercises.stream().map(this::tryAlone).toList();
        Judgement scored = judgements.get(0);
        baselineCost = switch (rules.stage()) {
            case FRONT_END -> scored.reference().steps();
            case SSA -> Parameters.atEveryJoin(exercises.get(0).specimen().classes());
            case PASSES, ALLOCATOR -> cost(scored, baseline);
        };
        if (baselineCost == 0) {
            throw new BadInputException(exercises.get(0).name() + ": has no " + unit() + " to save");
        }
    }

    private Judgement tryAlone(Exercise exercise) {
        Judgement judgement = judge(exercise.specimen().runner(), baseline, WRITTEN);
        if (judgement.verdict() != Verdict.AGREE) {
            throw new BadInputException(exercise.name() + ": cannot serve to mark with: " + judgement.reason());
        }
        return judgement;
    }

    private OwnEngine engine(TranslationOptions pipeline) {
        return OwnEngine.of(machine, pipeline).counted(Encoding.BYTES);
    }

    private static Judgement judge(Runner runner, OwnEngine suspect, Limits limits) {
        // Only a count tells the judge how many steps are ample.
        return Judge.judge(runner, List.of(suspect.counting() == null ? OwnEngine.STACK : REFERENCE, suspect), limits);
    }

    /**
     * Marks a submission.
     *
     * @param early is told of a 0 before the evidence is shrunk, which the submission may not survive
     * @throws Rejection if it cannot be loaded, or its front end fails
     */
    Grade examine(Submission submission, Consumer<Grade> early) {
        return switch (rules.stage()) {
            case FRONT_END -> examineFrontEnd(submission);
            case SSA -> examine(PLAIN.withPasses(List.of(submission.ssaConstruction())), early);
            case PASSES -> examine(PLAIN.withPasses(submission.passes(rules.passes())), early);
            case ALLOCATOR -> examine(PLAIN.withAllocator(submission.allocator()), early);
        };
    }

    /** The written programs go first, since a difference on one of them is easier to read. */
    private Grade examine(TranslationOptions pipeline, Consumer<Grade> early) {
        OwnEngine suspect = engine(pipeline);
        List<Judgement> judgements = new ArrayList<>();
        for (Exercise exercise : exercises) {
            Specimen specimen = exercise.specimen();
            Judgement judgement = judge(specimen.runner(), suspect, WRITTEN);
            if (judgement.verdict() != Verdict.AGREE) {
                Limits ample = WRITTEN.ampleAfter(judgement.reference()).withTime(WRITTEN.time());
                return wrongOn(exercise.name(), specimen, judgement, suspect, ample, early);
            }
            judgements.add(judgement);
        }
        OwnEngine uncounted = suspect.uncounted();
        for (int seed = 0; seed < rules.generated(); seed++) {
            GeneratedProgram program = GeneratedProgram.of(seed);
            Specimen specimen = Specimen.of(program);
            Limits limits = new Limits(program.stepLimit(), WRITTEN.time());
            Judgement judgement = judge(specimen.runner(), uncounted, limits);
            // A program that goes wrong without the submission is not held against it.
            if (judgement.verdict() != Verdict.AGREE
                    && judge(specimen.runner(), baseline.uncounted(), limits).verdict() == Verdict.AGREE) {
                return wrongOn(program.toString(), specimen, judgement, uncounted, limits, early);
            }
        }
        return score(
                rules.stage() == Stage.SSA
                        ? Parameters.after(pipeline, exercises.get(0).specimen().classes())
                        : cost(judgements.get(0), suspect));
    }

    /** The reference runs javac's classes, and the register machine those of the submission. */
    private Grade examineFrontEnd(Submission submission) {
        List<Judgement> judgements = new ArrayList<>();
        for (Exercise exercise : exercises) {
            Runner expected = exercise.specimen().runner();
            ClassFiles compiled = Exercise.filesOf(submission.compile(Path.of(exercise.source())));
            Runner actual = exercise.runnerOf(compiled);
            Runner either = (contender, limits) ->
                    (contender instanceof OwnEngine own && own.translates() ? actual : expected).run(contender, limits);
            Judgement judgement = judge(either, baseline, WRITTEN);
            if (judgement.verdict() != Verdict.AGREE) {
                return Evidence.ofFrontEnd(exercise.name(), judgement, compiled);
            }
            judgements.add(judgement);
        }
        return score(cost(judgements.get(0), baseline));
    }

    private Grade wrongOn(
            String name,
            Specimen specimen,
            Judgement judgement,
            OwnEngine suspect,
            Limits limits,
            Consumer<Grade> early) {
        Grade unshrunk = Evidence.of(name, judgement, specimen.classes());
        if (judgement.differingPair() == null) {
            return unshrunk;
        }
        early.accept(unshrunk);
        List<Machine> others = machine.equals(Machine.REGISTER) ? List.of() : List.of(machine);
        AtomicInteger attempts = new AtomicInteger();
        Shrinker shrinker = new Shrinker(
                new Lineup(suspect.pipeline(), others, List.of(), List.of()),
                limits,
                () -> attempts.incrementAndGet() > ATTEMPTS_TO_SHRINK,
                smaller -> {});
        return Evidence.shrunk(unshrunk, name, shrinker.shrink(specimen, judgement));
    }

    private long cost(Judgement judgement, OwnEngine engine) {
        Figures figures = Objects.requireNonNull(judgement.outcomes().get(engine))
                .measurement()
                .total();
        return rules.stage() == Stage.ALLOCATOR ? figures.get(Metric.SPILLS) : figures.instructions();
    }

    private String unit() {
        return switch (rules.stage()) {
            case FRONT_END, PASSES -> "instructions";
            case SSA -> "block parameters";
            case ALLOCATOR -> "spills";
        };
    }

    private Grade score(long cost) {
        double saved = 100.0 * (baselineCost - cost) / baselineCost;
        int marks =
                saved >= rules.goal() ? Grade.FULL_MARKS : (int) Math.max(0, Grade.FULL_MARKS * saved / rules.goal());
        String reason = String.format(
                Locale.ROOT,
                "correct; %s takes %,d %s instead of %,d, which saves %.1f%% (goal: %s%%)",
                exercises.get(0).name(),
                cost,
                unit(),
                baselineCost,
                saved,
                BigDecimal.valueOf(rules.goal()).stripTrailingZeros().toPlainString());
        return new Grade(true, marks, reason, List.of());
    }
}
