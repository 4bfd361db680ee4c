package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.conditions.Cause;
import dev.unstack.verifier.run.conditions.Conditions;
import dev.unstack.verifier.run.conditions.Variation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a difference between contenders is a fault. The rule is that it must outlast every change to what no
 * specification fixes.
 *
 * <ol>
 *   <li>All run again with the same clock, seeds and so on. If they then agree, that is the verdict.
 *   <li>All run again with the same identity hashes too. This comes apart, since it slows hash tables and so changes
 *       the counts.
 *   <li>What cannot be made the same is varied: see {@link CauseSearch}.
 * </ol>
 */
final class Repeatability {
    private final Reruns reruns;
    private final List<Contender> contenders;
    private final Judgement first;

    private Repeatability(Reruns reruns, List<Contender> contenders, Judgement first) {
        this.reruns = reruns;
        this.contenders = contenders;
        this.first = first;
    }

    /** Takes a judgement that the contenders differ, and upholds or replaces it. */
    static Judgement review(Runner runner, List<Contender> contenders, Limits limits, Judgement first) {
        Reruns reruns = new Reruns(runner, limits, first.outcomes());
        return reruns.canSetConditions()
                ? new Repeatability(reruns, contenders, first).level()
                : upholdUnless(new CauseSearch(reruns, first).byRepeating(), first);
    }

    private Judgement level() {
        Judgement levelled = reruns.judge(contenders, Conditions.levelled());
        if (!isLikeFirst(levelled) && levelled.noticed().contains(Cause.CLOCK)) {
            levelled = reruns.judge(contenders, Conditions.levelled().hurried());
        }
        if (!isLikeFirst(levelled)) {
            return withoutLevelling(levelled);
        } else if (levelled.verdict() != Verdict.DIFFER) {
            return explained(levelled, "the same clock, random numbers and answers from the JVM");
        }
        Judgement hashed = reruns.judge(contenders, levelled.conditions().withEqualHashes());
        if (!isLikeFirst(hashed)) {
            return upholdUnless(new CauseSearch(reruns, levelled).byVarying(Variation.OTHER_HASHES), levelled);
        } else if (hashed.verdict() != Verdict.DIFFER) {
            return explained(hashed, "the same identity hash codes");
        }
        return upholdUnless(new CauseSearch(reruns, hashed).byVarying(), plainest(hashed, first, levelled));
    }

    /**
     * Whether the program still does its work: it may refuse a clock that is not real, or take for ever over equal
     * hashes. Translated code alone may end in a new way, since other input can lead it to a fault.
     */
    private boolean isLikeFirst(Judgement again) {
        for (Map.Entry<Contender, Outcome> run : again.outcomes().entrySet()) {
            Outcome outcome = run.getValue();
            boolean isTranslated = run.getKey() instanceof OwnEngine engine && engine.translates();
            if (first.outcomes().values().stream().noneMatch(outcome::endsLike)
                    && (!isTranslated || outcome.ending() == Ending.OUT_OF_TIME)) {
                return false;
            }
        }
        return true;
    }

    /** A program at the edge of its stack or heap may end in another way by chance, and not for being levelled. */
    private Judgement withoutLevelling(Judgement failed) {
        String cause = failed.verdict() == Verdict.DIFFER ? new CauseSearch(reruns, failed).byVarying() : null;
        if (cause != null) {
            return upholdUnless(cause, first);
        }
        String given = failed.noticed().contains(Cause.CLOCK) ? "clock" : "random numbers and answers from the JVM";
        return first.inconclusive(
                "the runs differ, and the program ends in another way when all have the same " + given);
    }

    private static Judgement explained(Judgement judgement, String given) {
        return judgement.verdict() == Verdict.AGREE
                ? judgement.because(judgement.reason() + ", once all are given " + given)
                : judgement;
    }

    /** The first with the outcomes of the most levelled: the less is levelled, the easier a fault is to reproduce. */
    private static Judgement plainest(Judgement mostLevelled, Judgement... plainer) {
        Set<Contender> all = mostLevelled.outcomes().keySet();
        for (Judgement other : plainer) {
            if (other.outcomes().keySet().equals(all)
                    && all.stream().allMatch(each -> other.outcomeOf(each).agreesWith(mostLevelled.outcomeOf(each)))) {
                return other;
            }
        }
        return mostLevelled;
    }

    private static Judgement upholdUnless(@Nullable String cause, Judgement differing) {
        if (cause == null) {
            return differing;
        }
        String place = Difference.among(differing.outcomes()).place();
        return differing.inconclusive("the program disagrees with itself (" + place + "): it depends on " + cause);
    }
}
