package dev.unstack.verifier.cli;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** A comparison as {@code --csv} writes it: one row for each machine's total, each step and each method. */
final class ComparisonCsv {
    /** A spreadsheet takes a cell that starts with one of these for a formula, and a class name may. */
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final ComparedProgram comparison;
    private final CSVPrinter printer;

    private ComparisonCsv(ComparedProgram comparison, CSVPrinter printer) {
        this.comparison = comparison;
        this.printer = printer;
    }

    static String of(ComparedProgram comparison) throws IOException {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
            new ComparisonCsv(comparison, printer).printAll();
        }
        return text.toString();
    }

    private void printAll() throws IOException {
        printHeadings();
        String program = comparison.program().mainClass();
        List<String> engines = new ArrayList<>(comparison.tradeoff().machines());
        if (comparison.options().jit() != null) {
            engines.add("jit");
        }
        for (String engine : engines) {
            Figures figures =
                    engine.equals("jit") ? null : comparison.tradeoff().figures(engine);
            printRow(
                    "total",
                    program,
                    engine,
                    null,
                    figures,
                    comparison.timings().get(engine));
        }
        for (PipelineStep step : comparison.steps()) {
            printRow("pass", step.name().replaceFirst("^-", ""), "register", null, step.figures(), null);
        }
        for (Tradeoff.MethodPair pair : comparison.tradeoff().methods()) {
            String name = pair.method().toString();
            printRow(
                    "method",
                    name,
                    "stack",
                    pair.stack().entries(),
                    pair.stack().figures(),
                    null);
            printRow(
                    "method",
                    name,
                    "register",
                    pair.register().entries(),
                    pair.register().figures(),
                    null);
        }
    }

    private void printHeadings() throws IOException {
        List<String> headings = new ArrayList<>(List.of("scope", "name", "engine", "level", "verdict", "calls"));
        for (Metric metric : Metric.values()) {
            headings.add(metric.key());
        }
        headings.addAll(List.of("medianMs", "fastestMs", "slowestMs"));
        printer.printRecord(headings);
    }

    private void printRow(
            String scope,
            String name,
            String engine,
            @Nullable Long calls,
            @Nullable Figures figures,
            @Nullable Timing timing)
            throws IOException {
        printer.print(scope);
        printer.print(asText(name));
        printer.print(engine);
        printer.print(comparison.options().translation().label().substring(1));
        printer.print(comparison.judgement().verdict());
        printer.print(calls);
        for (Metric metric : Metric.values()) {
            printer.print(figures == null ? null : figures.get(metric));
        }
        printer.print(timing == null ? null : timing.median());
        printer.print(timing == null ? null : timing.fastest());
        printer.print(timing == null ? null : timing.slowest());
        printer.println();
    }

    static String asText(String name) {
        return !name.isEmpty() && FORMULA_STARTS.indexOf(name.charAt(0)) >= 0 ? "'" + name : name;
    }
}
