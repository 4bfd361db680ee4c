package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Contenders grouped by their outcomes, the smallest group first. */
public record OutcomeGroups(List<List<Contender>> groups) {
    public static OutcomeGroups of(Map<Contender, Outcome> outcomes) {
        Map<Outcome, List<Contender>> groups = new LinkedHashMap<>();
        outcomes.forEach((contender, outcome) -> {
            Outcome first = groups.keySet().stream()
                    .filter(outcome::agreesWith)
                    .findFirst()
                    .orElse(outcome);
            groups.computeIfAbsent(first, unused -> new ArrayList<>()).add(contender);
        });
        return new OutcomeGroups(groups.values().stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList());
    }

    /** The one contender that differs from all the others, if two or more of them agree. */
    @Nullable
    Contender outlier() {
        return groups.size() == 2 && groups.get(0).size() == 1 && groups.get(1).size() > 1
                ? groups.get(0).get(0)
                : null;
    }

    String describe(Function<Contender, String> naming) {
        return groups.stream()
                .map(group -> group.stream().map(naming).collect(Collectors.joining(", ")))
                .collect(Collectors.joining(outlier() == null ? " against " : " stands alone against "));
    }
}
