package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.measure.FigureRow;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Grouping;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.Tradeoff;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The executed instructions by origin, module and package, as tables for a reader. */
final class Shares {
    private static final int SHOWN = 12;

    private Shares() {}

    /** Each table has its headings first. There are none unless the JDK is counted. */
    static List<List<List<String>>> tablesOf(ComparedProgram comparison) {
        return comparison.program().executesJdk() && comparison.tradeoff().isCounted()
                ? Arrays.stream(Grouping.values())
                        .map(grouping -> table(grouping, comparison))
                        .toList()
                : List.of();
    }

    private static List<List<String>> table(Grouping grouping, ComparedProgram comparison) {
        Tradeoff tradeoff = comparison.tradeoff().withoutUnfinished();
        String level = comparison.options().translation().label();
        long all = tradeoff.stack().instructions();
        List<Grouping.Row> groups = grouping.rowsOf(tradeoff);
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("executed, by " + grouping.noun(), "share", FigureTable.headings(tradeoff.machines(), level)));
        for (Grouping.Row group : groups.subList(0, Math.min(groups.size(), SHOWN))) {
            List<Long> executed =
                    group.figures().stream().map(Figures::instructions).toList();
            rows.add(row(
                    group.name(),
                    String.format(Locale.ROOT, "%.1f%%", 100.0 * (double) executed.get(0) / (double) all),
                    FigureTable.withChanges(FigureRow.of(Metric.INSTRUCTIONS, executed))));
        }
        if (groups.size() > SHOWN) {
            rows.add(List.of(Table.count(groups.size() - SHOWN) + " more in --json and --csv"));
        }
        return rows;
    }

    private static List<String> row(String name, String share, List<String> figures) {
        List<String> cells = new ArrayList<>(List.of(name, share));
        cells.addAll(figures);
        return cells;
    }
}
