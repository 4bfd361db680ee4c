package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.measure.Metric;
import java.util.List;
import java.util.Objects;

/** What every report says next to its figures: what they leave out, and how often the reference called into that. */
final class NotCounted {
    private static final String IN_SIZES = "; in the sizes, constant and exception tables and methods never entered";

    private NotCounted() {}

    static String in(ComparedProgram comparison) {
        return in(List.of(comparison));
    }

    static String in(Suite suite) {
        return in(suite.rows().stream()
                .map(Suite.Row::comparison)
                .filter(Objects::nonNull)
                .toList());
    }

    private static String in(List<ComparedProgram> comparisons) {
        List<ComparedProgram> withoutJdk = comparisons.stream()
                .filter(comparison -> !comparison.program().executesJdk())
                .toList();
        if (withoutJdk.isEmpty() && !comparisons.isEmpty()) {
            return "the JDK's natives, initialisers and linking (" + callsIn(comparisons) + " stayed on the host)"
                    + IN_SIZES;
        }
        String where = withoutJdk.size() < comparisons.size() ? " in some programs" : "";
        return "the JDK's code" + where + " (" + callsIn(withoutJdk) + " went into it; --jdk counts it)" + IN_SIZES;
    }

    private static String callsIn(List<ComparedProgram> comparisons) {
        long calls = comparisons.stream()
                .mapToLong(comparison -> comparison.tradeoff().stack().get(Metric.HOST_CALLS))
                .sum();
        return Table.count(calls) + (calls == 1 ? " call" : " calls");
    }
}
