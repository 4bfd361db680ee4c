package dev.unstack.verifier.compare;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.FileEffects;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one place where outcomes become a verdict. */
public final class Judge {
    private final Runner runner;
    private final Limits limits;
    private final Map<Contender, Outcome> outcomes = new LinkedHashMap<>();

    private Judge(Runner runner, Limits limits) {
        this.runner = runner;
        this.limits = limits;
    }

    /**
     * Runs a program on each contender, and judges the outcomes.
     *
     * @param contenders the stack interpreter first, as the reference; then our other engines; then any real JVM
     * @param limits those of the reference. The others get several times the steps that it takes
     * @throws BadInputException if the program starts on none of them
     */
    public static Judgement judge(Runner runner, List<Contender> contenders, Limits limits) {
        Judgement first = atFaceValue(runner, contenders, limits);
        return first.verdict() == Verdict.DIFFER ? Repeatability.review(runner, contenders, limits, first) : first;
    }

    /** Judges one run of each contender, without asking whether a difference is the program's own doing. */
    public static Judgement atFaceValue(Runner runner, List<Contender> contenders, Limits limits) {
        Judge judge = new Judge(runner, limits);
        if (runner.lanes() > 1 && !limits.limitsSteps() && contenders.stream().noneMatch(Judge::mayNeverEnd)) {
            List<Outcome> all = SideBySide.map(contenders, runner.lanes(), each -> runner.run(each, limits));
            for (int index = 0; index < all.size(); index++) {
                judge.outcomes.put(contenders.get(index), all.get(index));
            }
        } else {
            judge.runInTurn(contenders);
        }
        return judge.conclude();
    }

    /** A pass that is not our own may make an endless loop, which only the reference's cost can show up. */
    private static boolean mayNeverEnd(Contender contender) {
        return contender instanceof OwnEngine engine && engine.pipeline().checksEachPass();
    }

    /** Only interpreters can count steps, so the others are started on a program that is known to end. */
    private void runInTurn(List<Contender> contenders) {
        Outcome reference = runner.run(contenders.get(0), limits);
        outcomes.put(contenders.get(0), reference);
        if (reference.isAtLimit() || reference.ending() == Ending.UNSUPPORTED) {
            return;
        }
        Limits ample = limits.ampleAfter(reference);
        Limits others = limits.limitsTime() ? ample.withTime(limits.time()) : ample;
        for (Contender contender : contenders.subList(1, contenders.size())) {
            if (contender instanceof OwnEngine engine && engine.compiles()) {
                runCompiler(engine, others);
            } else {
                outcomes.put(contender, runner.run(contender, others));
            }
        }
    }

    /** The JIT uses the interpreter's passes, so it adds nothing once that is wrong. Its variants have one voice. */
    private void runCompiler(OwnEngine jit, Limits others) {
        if (allAgree()) {
            outcomes.keySet().removeIf(earlier -> earlier.key().equals(jit.key()));
            outcomes.put(jit, runner.run(jit, others));
        }
    }

    private boolean allAgree() {
        return outcomes.values().stream().allMatch(reference()::agreesWith);
    }

    private Outcome reference() {
        return outcomes.values().iterator().next();
    }

    private Judgement conclude() {
        String doubt = doubt();
        if (doubt != null) {
            return new Judgement(Verdict.INCONCLUSIVE, doubt, outcomes, null);
        } else if (allAgree()) {
            List<String> names =
                    outcomes.keySet().stream().map(Contender::description).toList();
            String all = String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
            String files = reference().files().changes().isEmpty() ? "" : ", files";
            return new Judgement(
                    Verdict.AGREE, all + " give the same output" + files + " and exit status", outcomes, null);
        }
        String groups = OutcomeGroups.of(outcomes).describe(Contender::description);
        return new Judgement(Verdict.DIFFER, groups, outcomes, Difference.among(outcomes));
    }

    /** Why nothing may be concluded from these runs, or null if something may. */
    private @Nullable String doubt() {
        Outcome reference = reference();
        for (Map.Entry<Contender, Outcome> run : outcomes.entrySet()) {
            Outcome outcome = run.getValue();
            if (outcome.ending() == Ending.UNSUPPORTED || (outcome.isAtLimit() && !hadAmpleRoom(outcome))) {
                return run.getKey().description() + " " + outcome.summary()
                        + (outcome.ending() == Ending.OUT_OF_STEPS ? " at the limit of " + outcome.detail() : "");
            }
        }
        if (reference.ending() == Ending.NOT_STARTED && reference.detail().contains(" is a class of the JDK")) {
            return "our engines have nothing to execute: " + reference.detail();
        }
        boolean noneStarts = outcomes.entrySet().stream().allMatch(run -> didNotStart(run.getKey(), run.getValue()));
        String missing = MissingClass.thatEnded(reference);
        if (missing != null
                && (noneStarts
                        || outcomes.values().stream().allMatch(each -> missing.equals(MissingClass.thatEnded(each))))) {
            return "the program cannot run: class " + missing + " is missing from its class path";
        } else if (noneStarts) {
            throw new BadInputException(reference.detail());
        }
        for (Outcome outcome : outcomes.values()) {
            if (!outcome.files().held() && !allAgree()) {
                return "the program changes files and uses "
                        + FileEffects.describe(outcome.files().escapes())
                        + ", which a run's private view of the files does not cover";
            }
        }
        return null;
    }

    /** To use up far more than the reference needed is a fault. To reach the user's limit is not. */
    private boolean hadAmpleRoom(Outcome stopped) {
        Outcome reference = reference();
        return reference.isComplete()
                && (stopped.ending() == Ending.OUT_OF_STEPS
                        || stopped.time().compareTo(limits.ampleAfter(reference).time()) >= 0);
    }

    /** If java starts a program that we refuse, that is a difference and not bad input. */
    private static boolean didNotStart(Contender contender, Outcome outcome) {
        return contender instanceof HostJvm
                ? outcome.exitStatus() == 1
                        && (outcome.errors().text() + outcome.output().text()).contains("Error")
                : outcome.ending() == Ending.NOT_STARTED;
    }
}
