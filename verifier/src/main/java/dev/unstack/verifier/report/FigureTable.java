package dev.unstack.verifier.report;

import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.measure.FigureRow;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Figures of several machines as text, each against those of the first. */
final class FigureTable {
    /** With more machines than this, their changes go in rows of their own, so that the table fits a terminal. */
    private static final int MOST_SIDE_BY_SIDE = 3;

    private FigureTable() {}

    /** Prints the table, and under it what its figures do and do not cover. */
    static void print(
            List<String> machines,
            String level,
            List<FigureRow> rows,
            Encoding encoding,
            String notCounted,
            PrintStream out) {
        boolean isWide = machines.size() > MOST_SIDE_BY_SIDE;
        Table table = new Table(isWide ? withLabel(level, machines) : withLabel("", headings(machines, level)));
        FigureRow.Group group = FigureRow.Group.TOTALS;
        for (FigureRow row : rows) {
            if (row.group() != group) {
                group = row.group();
                table.row(group.heading());
            }
            String label = (group == FigureRow.Group.TOTALS ? "" : "  ") + row.label();
            table.row(withLabel(
                    label,
                    isWide ? row.values().stream().map(FigureTable::number).toList() : withChanges(row)));
            if (isWide && group == FigureRow.Group.TOTALS && row.values().get(0).signum() != 0) {
                table.row(withLabel(
                        "",
                        IntStream.range(0, machines.size())
                                .mapToObj(i -> i == 0 ? "" : change(row.values(), i))
                                .toList()));
            }
        }
        table.print(out);
        out.println();
        scope(encoding, notCounted).forEach(out::println);
    }

    /** What figures do and do not cover, in sentences. */
    static List<String> scope(Encoding encoding, String notCounted) {
        return List.of("Sizes are in the encoding '" + encoding.key() + "'.", "Not counted: " + notCounted + ".");
    }

    /** The headings of {@link #withChanges}. The reference has no level. */
    static List<String> headings(List<String> machines, String level) {
        List<String> cells = new ArrayList<>(List.of(machines.get(0)));
        machines.stream().skip(1).forEach(machine -> cells.addAll(List.of(machine + " " + level, "change")));
        return cells;
    }

    /** The first figure, and then each other with its change. */
    static List<String> withChanges(FigureRow row) {
        List<BigDecimal> values = row.values();
        List<String> cells = new ArrayList<>(List.of(number(values.get(0))));
        for (int i = 1; i < values.size(); i++) {
            cells.addAll(List.of(number(values.get(i)), row.isPercentage() ? "" : change(values, i)));
        }
        return cells;
    }

    private static String number(BigDecimal value) {
        return String.format(Locale.ROOT, "%,." + value.scale() + "f", value);
    }

    private static String change(List<BigDecimal> values, int index) {
        return Table.change(values.get(0).doubleValue(), values.get(index).doubleValue());
    }

    private static String[] withLabel(String label, List<String> cells) {
        return Stream.concat(Stream.of(label), cells.stream()).toArray(String[]::new);
    }
}
