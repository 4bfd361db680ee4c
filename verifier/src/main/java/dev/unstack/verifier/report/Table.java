package dev.unstack.verifier.report;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Text in columns: the first aligned left, the rest right, unless said otherwise. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private boolean lastIsText;
    private boolean allAreText;

    public Table(String... headings) {
        row(headings);
    }

    /** The first row holds the headings. */
    static Table of(List<List<String>> cells) {
        Table table = new Table(cells.get(0).toArray(String[]::new));
        table.rows.addAll(cells.subList(1, cells.size()));
        return table;
    }

    /** Aligns the last column left, and all the others right. It suits long names. */
    public Table textLast() {
        lastIsText = true;
        return this;
    }

    /** Aligns every column left. */
    public Table allText() {
        allAreText = true;
        return this;
    }

    public void row(String... cells) {
        rows.add(List.of(cells));
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** How much more or less the second figure is than the first. */
    static String change(double from, double to) {
        return from == 0 ? "" : String.format(Locale.ROOT, "%+.1f%%", 100 * (to - from) / from);
    }

    /** Makes text from a program harmless to a terminal, and shows the characters that would not be seen. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            shown.append(
                    switch (c) {
                        case '\t' -> "\\t";
                        case '\r' -> "\\r";
                        default -> Character.isISOControl(c) ? String.format("\\u%04x", (int) c) : String.valueOf(c);
                    });
        }
        return shown.toString();
    }

    public void print(PrintStream out) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("   ");
            for (int column = 0; column < row.size(); column++) {
                String cell = printable(row.get(column));
                String padding = " ".repeat(widths[column] - row.get(column).length());
                boolean isText = allAreText || column == (lastIsText ? widths.length - 1 : 0);
                line.add(isText ? cell + padding : padding + cell);
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
