package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Difference;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.measure.FigureRow;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.Tradeoff.MethodRow;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.files.Change;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A comparison as a person reads it. */
public final class ComparisonText {
    private static final int METHODS_SHOWN = 25;

    private final ComparedProgram comparison;
    private final PrintStream out;
    private final Tradeoff tradeoff;
    private final String level;

    public ComparisonText(ComparedProgram comparison, PrintStream out) {
        this.comparison = comparison;
        this.out = out;
        this.tradeoff = comparison.tradeoff().withoutUnfinished();
        this.level = comparison.options().translation().label();
    }

    public void print(boolean byMethod) {
        out.println(comparison.judgement().verdict() + ": "
                + Table.printable(comparison.judgement().reason()));
        Difference difference = comparison.judgement().difference();
        if (difference != null) {
            printDifference(difference);
        } else if (comparison.judgement().verdict() == Verdict.AGREE) {
            printFailure(comparison.judgement().reference());
        }
        printFiles();
        Diagnosis diagnosis = comparison.diagnosis();
        if (diagnosis != null) {
            out.println();
            diagnosis.lines().forEach(line -> out.println(Table.printable(line)));
        }
        if (!tradeoff.isCounted()) {
            return;
        }
        out.println();
        FigureTable.print(
                tradeoff.machines(),
                level,
                FigureRow.allOf(tradeoff),
                tradeoff.encoding(),
                NotCounted.in(comparison),
                out);
        Notices.of(comparison).forEach(notice -> out.println(Table.printable(notice)));
        Shares.tablesOf(comparison).forEach(cells -> section(Table.of(cells)));
        if (byMethod) {
            printMethods();
        }
        Ranking.allOf(comparison).forEach(ranking -> section(Table.of(ranking.cells())));
        if (!comparison.steps().isEmpty()) {
            section(steps());
            if (comparison.steps().size() <= 2) {
                out.println("No pass runs at " + level + ". With -O2, each has a row here.");
            }
        } else if (comparison.options().wants(ComparisonOptions.Extra.BY_PASS)) {
            printMissing("--by-pass");
        }
        if (!comparison.timings().isEmpty()) {
            printTimes();
        } else if (comparison.options().wants(ComparisonOptions.Extra.TIMES)) {
            printMissing("--time");
        }
    }

    private void printFiles() {
        Map<String, Integer> counts = new TreeMap<>();
        for (Change change : comparison.files()) {
            boolean isNew = change.kind() != Change.Kind.CHANGED && change.kind() != Change.Kind.DELETED;
            counts.merge(isNew ? "created" : change.kind().name().toLowerCase(Locale.ROOT), 1, Integer::sum);
        }
        StringJoiner line = new StringJoiner(", ", "Files: ", ", as by one run.");
        counts.forEach((deed, count) -> line.add(Table.count(count) + " " + deed));
        if (!counts.isEmpty()) {
            out.println(line);
        }
    }

    private void printMissing(String option) {
        out.println();
        out.println("No figures for " + option + ": "
                + (comparison.judgement().verdict() == Verdict.DIFFER
                        ? "the engines differ."
                        : "a run did not finish."));
    }

    private void section(Table table) {
        out.println();
        table.print(out);
    }

    private void printDifference(Difference difference) {
        out.println();
        out.println("First difference: " + difference.place());
        difference
                .values()
                .forEach((engine, value) -> out.printf("  %-9s %s%n", label(engine), Table.printable(value)));
        // A run that fails prints less than the others, and its error says more than the first missing line does.
        if (comparison.judgement().outcomes().values().stream()
                        .map(Outcome::exitStatus)
                        .distinct()
                        .count()
                > 1) {
            out.println("Endings");
            comparison
                    .judgement()
                    .outcomes()
                    .forEach((engine, outcome) -> out.printf("  %-9s %s%n", label(engine), ending(outcome)));
        }
    }

    private static String label(Contender contender) {
        return contender instanceof HostJvm ? contender.name() : contender.key();
    }

    /** Engines also agree on a program that fails at once, whose figures the user would otherwise misread. */
    private void printFailure(Outcome outcome) {
        if (outcome.exitStatus() != 0) {
            out.println("The program ends with " + ending(outcome));
        }
    }

    static String ending(Outcome outcome) {
        Optional<String> complaint = outcome.exitStatus() == 0
                ? Optional.empty()
                : outcome.errors().text().lines().findFirst();
        return "exit status " + outcome.exitStatus()
                + complaint.map(line -> ": " + Table.printable(line)).orElse("");
    }

    private void printMethods() {
        List<MethodRow> methods = tradeoff.methods().stream()
                .filter(row -> row.stack().entries() > 0)
                .toList();
        Table table = new Table(cells("calls", FigureTable.headings(tradeoff.machines(), level), "method")).textLast();
        for (MethodRow row : methods.subList(0, Math.min(methods.size(), METHODS_SHOWN))) {
            List<Long> executed = tradeoff.machines().stream()
                    .map(machine -> row.on(machine).figures().instructions())
                    .toList();
            List<String> figures = FigureTable.withChanges(FigureRow.of(Metric.INSTRUCTIONS, executed));
            table.row(cells(
                    Table.count(row.stack().entries()), figures, row.method().toString()));
        }
        section(table);
        if (methods.size() > METHODS_SHOWN) {
            out.println("and " + Table.count(methods.size() - METHODS_SHOWN) + " more, which --json and --csv list");
        }
    }

    private static String[] cells(String first, List<String> middle, String last) {
        return Stream.of(List.of(first), middle, List.of(last))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private Table steps() {
        Figures stack = tradeoff.stack();
        Table table = new Table("step", "executed", "removed", "against stack", "code bytes");
        table.row("stack", Table.count(stack.instructions()), "", "", Table.count(stack.get(Metric.CODE_BYTES)));
        long before = stack.instructions();
        for (PipelineStep step : comparison.steps()) {
            long after = step.figures().instructions();
            table.row(
                    step.name(),
                    Table.count(after),
                    Table.count(before - after),
                    Table.change((double) stack.instructions(), (double) after),
                    Table.count(step.figures().get(Metric.CODE_BYTES)));
            before = after;
        }
        return table;
    }

    private void printTimes() {
        Timing stack = comparison.timings().get("stack");
        Table table = new Table("time in ms", "median", "fastest", "slowest", "rounds", "change");
        comparison
                .timings()
                .forEach((engine, timing) -> table.row(
                        engine.equals("stack") || engine.equals("jit") ? engine : engine + " " + level,
                        milliseconds(timing.median()),
                        milliseconds(timing.fastest()),
                        milliseconds(timing.slowest()),
                        Table.count(timing.rounds()),
                        stack == null || engine.equals("stack") ? "" : Table.change(stack.median(), timing.median())));
        section(table);
        if (comparison.timings().values().stream().anyMatch(Timing::freshVm)) {
            out.println("The program cannot be repeated in one VM, so these times include loading and translation.");
        }
    }

    private static String milliseconds(double time) {
        return String.format(Locale.ROOT, time < 0.1 ? "%.4f" : "%,.2f", time);
    }
}
