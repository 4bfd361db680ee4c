package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Runner;

/**
 * Finds out whether a program disagrees with itself, and why. A difference between contenders means nothing if it does.
 */
final class Repeatability {
    private Repeatability() {}

    /** Takes a judgement that the contenders differ, and upholds or replaces it. */
    static Judgement review(Runner runner, Limits limits, Judgement first) {
        Dispute dispute = Dispute.among(first.outcomes());
        Outcome again = runner.run(dispute.reference(), limits);
        if (again.agreesWith(dispute.expected())) {
            return first;
        }
        String reason =
                "the program disagrees with itself on " + dispute.reference().description();
        return new Judgement(Verdict.INCONCLUSIVE, reason, first.outcomes(), first.difference());
    }
}
