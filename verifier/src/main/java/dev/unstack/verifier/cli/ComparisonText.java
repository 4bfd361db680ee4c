package dev.unstack.verifier.cli;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Difference;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Outcome;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A comparison as a person reads it. */
final class ComparisonText {
    private static final int METHODS_SHOWN = 25;

    private final ComparedProgram comparison;
    private final PrintStream out;
    private final String register;

    ComparisonText(ComparedProgram comparison, PrintStream out) {
        this.comparison = comparison;
        this.out = out;
        this.register = "register " + comparison.options().translation().label();
    }

    void print(boolean byMethod) {
        out.println(comparison.judgement().verdict() + ": "
                + Table.printable(comparison.judgement().reason()));
        Difference difference = comparison.judgement().difference();
        if (difference != null) {
            printDifference(difference);
        } else if (comparison.judgement().verdict() == Verdict.AGREE) {
            printFailure(comparison.judgement().reference());
        }
        Diagnosis diagnosis = comparison.diagnosis();
        if (diagnosis != null) {
            out.println();
            diagnosis.lines().forEach(line -> out.println(Table.printable(line)));
        }
        if (comparison.tradeoff().methods().isEmpty()) {
            return;
        }
        section(totals());
        if (byMethod) {
            printMethods();
        }
        if (!comparison.steps().isEmpty()) {
            section(steps());
        } else if (comparison.options().wants(ComparisonOptions.Extra.BY_PASS)) {
            printMissing("--by-pass");
        }
        if (!comparison.timings().isEmpty()) {
            printTimes();
        } else if (comparison.options().wants(ComparisonOptions.Extra.TIMES)) {
            printMissing("--time");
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

    private static String ending(Outcome outcome) {
        Optional<String> complaint = outcome.exitStatus() == 0
                ? Optional.empty()
                : outcome.errors().text().lines().findFirst();
        return "exit status " + outcome.exitStatus()
                + complaint.map(line -> ": " + Table.printable(line)).orElse("");
    }

    private Table totals() {
        Table table = new Table("", "stack", register, "change");
        for (Metric metric : Metric.values()) {
            if (!metric.isMix()) {
                addTotal(table, metric.label(), metric);
            }
        }
        table.row("executed, by kind");
        for (Metric metric : Metric.values()) {
            if (metric.isMix()) {
                addTotal(table, "  " + metric.label(), metric);
            }
        }
        return table;
    }

    private void addTotal(Table table, String label, Metric metric) {
        long onStack = comparison.tradeoff().stack().get(metric);
        long onRegisters = comparison.tradeoff().register().get(metric);
        table.row(label, Table.count(onStack), Table.count(onRegisters), Table.change((double) onStack, (double)
                onRegisters));
    }

    private void printMethods() {
        List<Tradeoff.MethodPair> methods = comparison.tradeoff().methods();
        Table table = new Table("calls", "stack", register, "change", "method").textLast();
        for (Tradeoff.MethodPair pair : methods.subList(0, Math.min(methods.size(), METHODS_SHOWN))) {
            long onStack = pair.stack().figures().instructions();
            long onRegisters = pair.register().figures().instructions();
            String change =
                    pair.register().entries() == 0 ? "inlined" : Table.change((double) onStack, (double) onRegisters);
            table.row(
                    Table.count(pair.stack().entries()),
                    Table.count(onStack),
                    Table.count(onRegisters),
                    change,
                    pair.method().toString());
        }
        section(table);
        if (methods.size() > METHODS_SHOWN) {
            out.println("and " + Table.count(methods.size() - METHODS_SHOWN) + " more, which --json and --csv list");
        }
    }

    private Table steps() {
        Figures stack = comparison.tradeoff().stack();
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
                        engine.equals("register") ? register : engine,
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
