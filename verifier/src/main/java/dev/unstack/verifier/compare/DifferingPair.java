package dev.unstack.verifier.compare;

import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Two contenders that differ on a program.
 *
 * @param reference the one that is more likely to be right
 * @param suspect the other
 */
public record DifferingPair(Contender reference, Outcome expected, Contender suspect, Outcome actual) {
    /** The stack interpreter and the first to differ from it, which is the suspect unless the real JVM backs it. */
    static DifferingPair among(Map<Contender, Outcome> outcomes) {
        List<Map.Entry<Contender, Outcome>> runs = List.copyOf(outcomes.entrySet());
        Map.Entry<Contender, Outcome> stack = runs.get(0);
        Map.Entry<Contender, Outcome> last = runs.get(runs.size() - 1);
        Map.Entry<Contender, Outcome> differing = runs.stream()
                .filter(run -> !run.getValue().agreesWith(stack.getValue()))
                .findFirst()
                .orElseThrow();
        boolean isOutvoted = !differing.equals(last)
                && last.getKey() instanceof HostJvm
                && differing.getValue().agreesWith(last.getValue());
        return isOutvoted || !stack.getValue().isComplete() ? between(differing, stack) : between(stack, differing);
    }

    private static DifferingPair between(
            Map.Entry<Contender, Outcome> reference, Map.Entry<Contender, Outcome> suspect) {
        return new DifferingPair(reference.getKey(), reference.getValue(), suspect.getKey(), suspect.getValue());
    }

    /** Whether other outcomes of these two differ as these do: both end as here, and the same part differs. */
    public boolean isRepeatedBy(Outcome otherExpected, Outcome otherActual) {
        return otherExpected.endsLike(expected)
                && otherActual.endsLike(actual)
                && !otherActual.agreesWith(otherExpected)
                && (!actual.endsLike(expected)
                        || partsAfter(otherExpected, otherActual) == partsAfter(expected, actual));
    }

    /** How many of the standard output and the standard error, in that order, are equal. Then come the files. */
    private static int partsAfter(Outcome one, Outcome other) {
        if (!one.output().equals(other.output())) {
            return 0;
        }
        return one.errors().equals(other.errors()) ? 2 : 1;
    }

    /** Whichever of the two runs translated code, if either does. */
    public @Nullable OwnEngine translating() {
        for (Contender contender : List.of(suspect, reference)) {
            if (contender instanceof OwnEngine own && own.translates()) {
                return own;
            }
        }
        return null;
    }

    /** What each of the two did where they first differ, and where the suspect failed if it did. */
    public List<String> lines() {
        List<String> behaviours = List.of(expected.summary(), actual.summary());
        if (expected.endsLike(actual)) {
            FirstMismatch mismatch = FirstMismatch.among(List.of(expected, actual));
            String place = (mismatch.line() == 0 ? "" : "line " + mismatch.line() + " of ") + mismatch.part();
            behaviours = mismatch.values().stream()
                    .map(value -> "has \"" + value + "\" in " + place)
                    .toList();
        }
        List<String> lines = new ArrayList<>(
                List.of(reference.name() + " " + behaviours.get(0), suspect.name() + " " + behaviours.get(1)));
        actual.stackTrace().forEach(line -> lines.add("  " + line));
        return lines;
    }

    /** Looks for the cause, by running the program again some twenty times. */
    public Diagnosis diagnose(Runner runner, Limits limits) {
        return Diagnoser.diagnose(runner, translating(), suspect, actual, limits);
    }
}
