package dev.unstack.benchmarks.results;

import static dev.unstack.benchmarks.results.Results.REGISTER;
import static dev.unstack.benchmarks.results.Results.STACK;
import static dev.unstack.benchmarks.results.Results.STACK_OPT;
import static dev.unstack.verifier.measure.Metric.CODE_BYTES;
import static dev.unstack.verifier.measure.Metric.INSTRUCTIONS;

import dev.unstack.benchmarks.Markdown;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.measure.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of docs/results.md and of the README, in Markdown. */
record Tables(Results results) {
    /** One of each kind, the closest to bytecode first. */
    static final List<String> MACHINES =
            List.of(STACK_OPT, "accumulator", "register-4", "two-address", "register-16", REGISTER);

    /** Those that the stack machine has too, so that a change can be given. */
    private static final List<Metric> TOTALS = List.copyOf(EnumSet.range(INSTRUCTIONS, Metric.FRAME_WRITES));

    private record Column<T>(String heading, Function<T, String> cell) {}

    String tradeoff() {
        List<Column<Metric>> columns = new ArrayList<>();
        for (Level level : Level.values()) {
            columns.add(
                    new Column<>(flag(level), metric -> percent(results.meanChange(level, STACK, REGISTER, metric))));
        }
        columns.add(new Column<>(
                "`-O2`, from `stack-opt`",
                metric -> percent(results.meanChange(Level.O2, STACK_OPT, REGISTER, metric))));
        columns.add(new Column<>(
                Study.NAME, metric -> Study.CHANGE.containsKey(metric) ? percent(Study.CHANGE.get(metric)) : ""));
        return table("Figure", TOTALS, Metric::label, columns);
    }

    /** The short form of {@link #machines}. */
    String headline() {
        List<Column<String>> columns = new ArrayList<>();
        for (Level level : Results.LEVELS) {
            columns.add(new Column<>(
                    "Instructions, " + flag(level),
                    machine -> percent(results.meanChange(level, STACK, machine, INSTRUCTIONS))));
            columns.add(new Column<>(
                    "Code bytes, " + flag(level),
                    machine -> percent(results.meanChange(level, STACK, machine, CODE_BYTES))));
        }
        return table("Against bytecode", MACHINES, Tables::code, columns);
    }

    String machines(Level level) {
        List<Column<String>> columns = new ArrayList<>();
        for (Metric metric : TOTALS) {
            columns.add(new Column<>(metric.label(), machine -> tenths(results.meanRelative(level, machine, metric))));
        }
        columns.add(new Column<>("frame slots", machine -> tenths(results.meanFrameSize(level, machine))));
        return table(
                flag(level), Stream.concat(Stream.of(STACK), MACHINES.stream()).toList(), Tables::code, columns);
    }

    String registerCounts() {
        List<Column<Level>> columns = new ArrayList<>();
        for (int count : Results.REGISTER_COUNTS) {
            columns.add(new Column<>(
                    String.valueOf(count),
                    level -> tenths(results.meanRelative(level, Results.withRegisters(count), INSTRUCTIONS))));
        }
        columns.add(new Column<>("no limit", level -> tenths(results.meanRelative(level, REGISTER, INSTRUCTIONS))));
        return table("K", Results.LEVELS, Tables::flag, columns);
    }

    String workloads() {
        List<Column<String>> columns = new ArrayList<>();
        columns.add(new Column<>(
                "Bytecodes",
                name -> Markdown.number(
                        "%,.0f", results.run(name, Level.O1, STACK).get(INSTRUCTIONS))));
        for (Level level : Results.LEVELS) {
            for (Metric metric : List.of(INSTRUCTIONS, CODE_BYTES, Metric.FETCHED_BYTES)) {
                columns.add(new Column<>(
                        metric.label() + ", " + flag(level),
                        name -> percent(results.relative(name, level, REGISTER, metric) - 100)));
            }
        }
        return table("Workload", results.workloads(), name -> name, columns);
    }

    String mix() {
        List<Column<Metric>> columns = new ArrayList<>(List.of(mixOf(code(STACK), Level.O1, STACK)));
        columns.add(mixOf("`stack-opt -O2`", Level.O2, STACK_OPT));
        for (Level level : Level.values()) {
            columns.add(mixOf(code(REGISTER + " " + level.flag()), level, REGISTER));
        }
        List<Metric> kinds = new ArrayList<>(
                Arrays.stream(Metric.values()).filter(Metric::isMix).toList());
        kinds.add(Metric.ARGUMENT_MOVES);
        return table("Kind", kinds, Metric::label, columns);
    }

    private Column<Metric> mixOf(String heading, Level level, String machine) {
        return new Column<>(heading, kind -> tenths(results.meanPer100Bytecodes(level, machine, kind)));
    }

    private static <T> String table(String corner, List<T> rows, Function<T, String> name, List<Column<T>> columns) {
        List<String> headings = new ArrayList<>(List.of(corner));
        columns.forEach(column -> headings.add(column.heading()));
        StringBuilder table = new StringBuilder(Markdown.head(headings));
        for (T row : rows) {
            List<String> cells = new ArrayList<>(List.of(name.apply(row)));
            columns.forEach(column -> cells.add(column.cell().apply(row)));
            table.append(Markdown.row(cells));
        }
        return table.toString();
    }

    private static String flag(Level level) {
        return code(level.flag());
    }

    private static String code(String text) {
        return "`" + text + "`";
    }

    static String percent(double change) {
        return Markdown.number("%+.1f%%", change);
    }

    private static String tenths(double value) {
        return Markdown.number("%.1f", value);
    }
}
