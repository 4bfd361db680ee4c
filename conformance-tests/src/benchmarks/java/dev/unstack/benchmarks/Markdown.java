package dev.unstack.benchmarks;

import java.util.List;
import java.util.Locale;

/** The pieces of the tables that the benchmarks print, ready for the manual. */
public final class Markdown {
    private Markdown() {}

    /** The head of a table whose first column holds names, and the others numbers. */
    public static String head(List<String> headings) {
        return row(headings) + "|---|" + "---:|".repeat(headings.size() - 1) + "\n";
    }

    public static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    public static String number(String format, double value) {
        return String.format(Locale.ROOT, format, value);
    }

    /** What a figure was taken on. */
    public static String platform() {
        return "JDK " + Runtime.version() + ", " + System.getProperty("os.name") + " " + System.getProperty("os.arch")
                + ", " + Runtime.getRuntime().availableProcessors() + " cores";
    }
}
