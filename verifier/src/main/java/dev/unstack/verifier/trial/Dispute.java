package dev.unstack.verifier.trial;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two machines that differ on a program.
 *
 * @param reference the one that is more likely to be right
 * @param suspect the other
 */
public record Dispute(Machine reference, Result expected, Machine suspect, Result actual) {
    /** Whether other results of these machines differ as these do: both end as here, and the same part differs. */
    public boolean isRepeatedBy(Result otherExpected, Result otherActual) {
        return otherExpected.endsLike(expected)
                && otherActual.endsLike(actual)
                && !otherActual.equals(otherExpected)
                && (!actual.endsLike(expected)
                        || otherActual.output().equals(otherExpected.output())
                                == actual.output().equals(expected.output()));
    }

    /** Whichever of the two runs register code, if either does. */
    public @Nullable OwnMachine registerMachine() {
        for (Machine machine : List.of(suspect, reference)) {
            if (machine instanceof OwnMachine own && own.runsRegisterCode()) {
                return own;
            }
        }
        return null;
    }

    /** What each of the two did where they first differ. */
    public List<String> lines() {
        return List.of(
                reference.name() + " " + expected.contrastWith(actual),
                suspect.name() + " " + actual.contrastWith(expected));
    }
}
