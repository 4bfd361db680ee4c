package dev.unstack.benchmarks.results;

import dev.unstack.benchmarks.Workloads;
import dev.unstack.translator.code.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Measures the programs into two CSV files in docs, and from those draws the charts and fills in the tables of
 * docs/results.md and the README. With {@code --saved} it measures nothing. The pages hold their own prose.
 */
public final class ResultsPage {
    private static final Path FIGURES = Path.of("docs/results.csv");
    private static final Path WHOLE_PROGRAMS = Path.of("docs/whole-programs.csv");

    private ResultsPage() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("java.awt.headless", "true");
        if (arguments.length == 0) {
            Results.measure(Workloads.all()).write(FIGURES);
            WholePrograms.measure(WHOLE_PROGRAMS);
        } else if (!List.of(arguments).equals(List.of("--saved"))) {
            System.err.println("Usage: conformance-tests/bench results [--saved]");
            System.exit(2);
        }
        Results results = Results.read(FIGURES);
        Charts charts = new Charts(results);
        Files.write(Path.of("docs/machines.png"), charts.machines());
        Files.write(Path.of("docs/registers.png"), charts.registerCounts());
        Tables tables = new Tables(results);
        fill(Path.of("README.md"), Map.of("headline", tables.headline()));
        fill(
                Path.of("docs/results.md"),
                Map.of(
                        "jdk",
                        "These were taken on JDK " + results.runs().get(0).jdk() + ".\n",
                        "tradeoff",
                        tables.tradeoff(),
                        "whole programs",
                        WholePrograms.read(WHOLE_PROGRAMS).table(),
                        "machines",
                        tables.machines(Level.O1) + "\n" + tables.machines(Level.O2),
                        "registers",
                        tables.registerCounts(),
                        "workloads",
                        tables.workloads(),
                        "mix",
                        tables.mix()));
    }

    /** Replaces what stands between each {@code <!-- results: NAME -->} and the next {@code <!-- end -->}. */
    static void fill(Path page, Map<String, String> byName) throws IOException {
        StringBuilder text = new StringBuilder(Files.readString(page));
        byName.forEach((name, content) -> {
            String opening = "<!-- results: " + name + " -->";
            int start = text.indexOf(opening);
            int end = text.indexOf("<!-- end -->", start);
            if (start < 0 || end < 0) {
                throw new IllegalStateException(page + " has no place for " + opening);
            }
            text.replace(start + opening.length(), end, "\n\n" + content + "\n");
        });
        Files.writeString(page, text);
    }
}
