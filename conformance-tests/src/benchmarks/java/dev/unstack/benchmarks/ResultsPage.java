package dev.unstack.benchmarks;

import dev.unstack.translator.code.Level;
import dev.unstack.verifier.measure.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Writes docs/results.md and its chart. */
final class ResultsPage {
    private static final List<Metric> TOTALS =
            Arrays.stream(Metric.values()).filter(metric -> !metric.isMix()).toList();

    private static final String TEMPLATE = """
            # Results

            What changes when eight real programs move from the stack machine to the register machine. The command
            `conformance-tests/bench results` writes this page, from one round of each program in
            `conformance-tests/src/workloads`. The figures are counts, so they do not depend on the hardware; these were
            taken on JDK %d. [Counting](counting.md) defines them, and [Performance](performance.md) has the times.

            ## The tradeoff

            The change from stack code to register code, as the arithmetic mean over the workloads.

            %s
            ![The table above as a bar chart](results.png)

            The last column is from Shi, Gregg, Beatty and Ertl, *Virtual Machine Showdown: Stack Versus Registers*, VEE
            2005. Only `-O1` is comparable with it, since `-O2` adds an optimiser that the stack code does not get. The
            methods differ too: the study counts the JDK's code as well as the program's, and it used other programs. It
            also measured 32.28%% less time with switch dispatch.

            The code grows at `-O2` because inlining copies a method into its callers, while the method itself still
            counts. `--passes` without `inline` shows the other passes alone.

            ## Executed instructions, by workload

            %s
            ## Where the instructions go

            The instructions of each kind that are executed for every 100 bytecodes, as the mean over the workloads.

            %s
            ## Each workload at -O1

            %s""";

    private final Results results;

    private ResultsPage(Results results) {
        this.results = results;
    }

    public static void main(String[] arguments) throws IOException {
        System.setProperty("java.awt.headless", "true");
        ResultsPage page = new ResultsPage(Results.measure(Workloads.all()));
        byte[] chart = ResultsChart.png(TOTALS, page.results::meanChange);
        String text = TEMPLATE.formatted(
                Runtime.version().feature(), page.means(), page.instructions(), page.mix(), page.atO1());
        Files.write(Path.of("docs/results.png"), chart);
        Files.writeString(Path.of("docs/results.md"), text);
    }

    private String means() {
        List<String> headings = byLevel(Level::flag, "Figure");
        headings.add(Study.NAME);
        StringBuilder table = new StringBuilder(Markdown.head(headings));
        for (Metric metric : TOTALS) {
            List<String> cells = byLevel(level -> percent(results.meanChange(level, metric)), metric.label());
            cells.add(Study.CHANGE.containsKey(metric) ? Markdown.number("%+.2f%%", Study.CHANGE.get(metric)) : "");
            table.append(Markdown.row(cells));
        }
        return table.toString();
    }

    private String instructions() {
        StringBuilder table = new StringBuilder(Markdown.head(byLevel(Level::flag, "Workload", "Bytecodes")));
        for (String name : results.byWorkload().keySet()) {
            String bytecodes = Markdown.number("%,.0f", results.bytecodes(name));
            table.append(Markdown.row(
                    byLevel(level -> percent(results.change(name, level, Metric.INSTRUCTIONS)), name, bytecodes)));
        }
        return table.toString();
    }

    private String mix() {
        StringBuilder table = new StringBuilder(Markdown.head(byLevel(Level::flag, "Kind", "Stack")));
        for (Metric kind : Metric.values()) {
            if (kind.isMix()) {
                String onStack = Markdown.number("%.1f", results.meanStackShare(kind));
                table.append(Markdown.row(byLevel(
                        level -> Markdown.number("%.1f", results.meanRegisterShare(level, kind)),
                        kind.label(),
                        onStack)));
            }
        }
        return table.toString();
    }

    private String atO1() {
        List<Metric> others =
                TOTALS.stream().filter(metric -> metric != Metric.INSTRUCTIONS).toList();
        List<String> headings = new ArrayList<>(List.of("Workload"));
        others.forEach(metric -> headings.add(metric.label()));
        StringBuilder table = new StringBuilder(Markdown.head(headings));
        for (String name : results.byWorkload().keySet()) {
            List<String> cells = new ArrayList<>(List.of(name));
            others.forEach(metric -> cells.add(percent(results.change(name, Level.O1, metric))));
            table.append(Markdown.row(cells));
        }
        return table.toString();
    }

    /** Some leading cells, then one for each level. */
    private static List<String> byLevel(Function<Level, String> cell, String... leading) {
        List<String> cells = new ArrayList<>(List.of(leading));
        Arrays.stream(Level.values()).map(cell).forEach(cells::add);
        return cells;
    }

    private static String percent(double change) {
        return Markdown.number("%+.1f%%", change);
    }
}
