package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.FrameSizes;
import dev.unstack.verifier.measure.Grouping;
import dev.unstack.verifier.measure.InitialiserShare;
import dev.unstack.verifier.measure.MethodMeasurement;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.Tradeoff.MethodRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** A comparison as {@code --csv} writes it: a row for each total, step, method, group, opcode and sequence. */
public final class ComparisonCsv {

    /** Any other metric comes after the times, so that a new one moves no column. */
    private static final List<Metric> LEADING = List.of(
            Metric.INSTRUCTIONS,
            Metric.STATIC_INSTRUCTIONS,
            Metric.CODE_BYTES,
            Metric.FETCHED_BYTES,
            Metric.FRAME_READS,
            Metric.FRAME_WRITES,
            Metric.MOVE,
            Metric.CONSTANT,
            Metric.ARITHMETIC,
            Metric.MEMORY,
            Metric.BRANCH,
            Metric.CALL);

    private static final List<Metric> TRAILING = Arrays.stream(Metric.values())
            .filter(metric -> !LEADING.contains(metric))
            .toList();

    /** What a row says. A cell whose part is null stays empty. */
    private static final class Row {
        @Nullable
        Figures figures;
        /** The one figure of a row that has no others. */
        @Nullable
        Long executed;

        @Nullable
        Timing timing;

        @Nullable
        MethodMeasurement method;

        @Nullable
        FrameSizes frames;

        @Nullable
        InitialiserShare initialisers;

        @Nullable
        String notices;
    }

    private final ComparedProgram comparison;
    private final Tradeoff tradeoff;
    private final CSVPrinter printer;

    private ComparisonCsv(ComparedProgram comparison, CSVPrinter printer) {
        this.comparison = comparison;
        this.tradeoff = comparison.tradeoff();
        this.printer = printer;
    }

    public static String of(ComparedProgram comparison) throws IOException {
        return Csv.of(printer -> new ComparisonCsv(comparison, printer).printAll());
    }

    private void printAll() throws IOException {
        printHeadings();
        String notices = String.join(" ", Notices.of(comparison));
        for (String machine : tradeoff.machines()) {
            Row row = new Row();
            row.figures = tradeoff.figures(machine);
            row.frames = tradeoff.on(machine).frameSizes();
            row.initialisers = tradeoff.on(machine).initialisers();
            row.notices = notices;
            printTotal(machine, row);
        }
        if (comparison.options().jit() != null) {
            printTotal("jit", new Row());
        }
        for (PipelineStep step : comparison.steps()) {
            Row row = new Row();
            row.figures = step.figures();
            print("pass", step.name().replaceFirst("^-", ""), "register", row);
        }
        for (MethodRow method : tradeoff.methods()) {
            for (String machine : tradeoff.machines()) {
                Row row = new Row();
                row.method = method.on(machine);
                row.figures = row.method.figures();
                print("method", method.method().toString(), machine, row);
            }
        }
        if (comparison.program().executesJdk()) {
            for (Grouping grouping : Grouping.values()) {
                printGroups(grouping);
            }
        }
        for (Ranking ranking : Ranking.allOf(comparison)) {
            for (Map.Entry<String, Long> count : ranking.counts().entrySet()) {
                Row row = new Row();
                row.executed = count.getValue();
                print(ranking.kind().noun, count.getKey(), ranking.machine(), row);
            }
        }
    }

    private void printGroups(Grouping grouping) throws IOException {
        List<String> machines = tradeoff.machines();
        for (Grouping.Row group : grouping.rowsOf(tradeoff)) {
            for (int i = 0; i < machines.size(); i++) {
                Row row = new Row();
                row.figures = group.figures().get(i);
                print(grouping.noun(), group.name(), machines.get(i), row);
            }
        }
    }

    private void printTotal(String engine, Row row) throws IOException {
        row.timing = comparison.timings().get(engine);
        print("total", comparison.program().mainClass(), engine, row);
    }

    private void printHeadings() throws IOException {
        List<String> headings = new ArrayList<>(List.of("scope", "name", "engine", "level", "verdict", "calls"));
        LEADING.forEach(metric -> headings.add(metric.key()));
        headings.addAll(List.of("medianMs", "fastestMs", "slowestMs"));
        TRAILING.forEach(metric -> headings.add(metric.key()));
        headings.add("frameSlots");
        for (FrameSizes.Statistic statistic : FrameSizes.Statistic.values()) {
            headings.add("frameSlots." + statistic.key());
        }
        headings.addAll(List.of("encoding", "notCounted", "notices"));
        for (InitialiserShare.Part part : InitialiserShare.Part.values()) {
            headings.add("classInitialisers." + part.key());
        }
        printer.printRecord(headings);
    }

    private void print(String scope, String name, String engine, Row row) throws IOException {
        printer.print(scope);
        printer.print(Csv.asText(name));
        printer.print(engine);
        printer.print(comparison.options().translation().label().substring(1));
        printer.print(comparison.judgement().verdict());
        printer.print(row.method == null ? null : row.method.entries());
        print(LEADING, row);
        printer.print(row.timing == null ? null : row.timing.median());
        printer.print(row.timing == null ? null : row.timing.fastest());
        printer.print(row.timing == null ? null : row.timing.slowest());
        print(TRAILING, row);
        printer.print(row.method == null ? null : row.method.frameSize());
        for (FrameSizes.Statistic statistic : FrameSizes.Statistic.values()) {
            printer.print(row.frames == null ? null : row.frames.get(statistic));
        }
        printer.print(tradeoff.encoding().key());
        printer.print(row.frames == null ? null : NotCounted.in(comparison));
        printer.print(row.notices);
        for (InitialiserShare.Part part : InitialiserShare.Part.values()) {
            printer.print(row.initialisers == null ? null : row.initialisers.get(part));
        }
        printer.println();
    }

    private void print(List<Metric> metrics, Row row) throws IOException {
        for (Metric metric : metrics) {
            if (row.figures != null) {
                printer.print(row.figures.get(metric));
            } else {
                printer.print(metric == Metric.INSTRUCTIONS ? row.executed : null);
            }
        }
    }
}
