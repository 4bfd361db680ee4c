package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first place where the runs of a program part.
 *
 * @param place such as "standard output, line 3" or "exit status"
 * @param values what each contender has there
 * @param standsAlone the one that differs from all the others, if two or more of them agree
 */
public record Difference(
        String place,
        Map<Contender, String> values,
        @Nullable Contender standsAlone) {
    /** Compares outcomes that do not all agree. */
    static Difference among(Map<Contender, Outcome> outcomes) {
        FirstMismatch mismatch = FirstMismatch.among(List.copyOf(outcomes.values()));
        Map<Contender, String> values = new LinkedHashMap<>();
        for (Contender contender : outcomes.keySet()) {
            values.put(contender, mismatch.values().get(values.size()));
        }
        return new Difference(
                mismatch.place(), values, OutcomeGroups.of(outcomes).outlier());
    }
}
