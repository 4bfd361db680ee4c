package dev.unstack.verifier.report;

import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.measure.FrameSizes;
import dev.unstack.verifier.measure.InitialiserShare;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A suite as {@code --csv} writes it: a row for each program and for each mean, with columns for each machine. */
public final class SuiteCsv {
    private SuiteCsv() {}

    /** A column, and what it holds for a program and for a mean. A null leaves a cell empty. */
    private record Column(
            String heading,
            Function<Suite.Row, @Nullable Object> ofProgram,
            Function<Suite.Mean, @Nullable Object> ofMean) {}

    public static String of(Suite suite) throws IOException {
        List<Column> columns = columns(suite);
        return Csv.of(printer -> {
            printer.printRecord(columns.stream().map(Column::heading));
            for (Suite.Row row : suite.rows()) {
                printer.printRecord(columns.stream().map(column -> column.ofProgram.apply(row)));
            }
            for (Suite.Mean mean : Suite.Mean.values()) {
                printer.printRecord(columns.stream().map(column -> column.ofMean.apply(mean)));
            }
        });
    }

    private static List<Column> columns(Suite suite) {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("scope", row -> "program", mean -> "mean"),
                new Column("name", row -> Csv.asText(row.name()), mean -> mean.key),
                new Column("verdict", Suite.Row::verdict, mean -> null),
                new Column("inMeans", row -> row.isInMeans() ? 1 : 0, mean -> suite.rowsInMeans()),
                same("level", suite.level().substring(1)),
                same("encoding", suite.options().counting().encoding().key())));
        addFigures(Machine.STACK.name(), columns);
        for (String machine : suite.machines()) {
            addFigures(machine, columns);
            for (Metric metric : Suite.COMPARED) {
                columns.add(new Column(
                        machine + ".ratio." + metric.key(),
                        row -> cell(row.ratio(machine, metric)),
                        mean -> cell(suite.mean(mean, machine, metric))));
            }
        }
        columns.add(same("notCounted", NotCounted.in(suite)));
        columns.add(new Column("notices", row -> String.join(" ", row.notices()), mean -> null));
        return columns;
    }

    private static void addFigures(String machine, List<Column> columns) {
        for (Metric metric : Metric.values()) {
            columns.add(figure(machine, metric.key(), run -> run.total().get(metric)));
        }
        columns.add(
                figure(machine, "jdkInstructions", run -> run.ofJdk().total().instructions()));
        for (FrameSizes.Statistic statistic : FrameSizes.Statistic.values()) {
            columns.add(figure(
                    machine,
                    "frameSlots." + statistic.key(),
                    run -> run.frameSizes().get(statistic)));
        }
        for (InitialiserShare.Part part : InitialiserShare.Part.values()) {
            columns.add(figure(
                    machine,
                    "classInitialisers." + part.key(),
                    run -> run.initialisers().get(part)));
        }
    }

    private static Column figure(String machine, String key, Function<Measurement, Number> figure) {
        return new Column(
                machine + "." + key, row -> row.on(machine).map(figure).orElse(null), mean -> null);
    }

    private static Column same(String heading, String value) {
        return new Column(heading, row -> value, mean -> value);
    }

    private static @Nullable String cell(OptionalDouble ratio) {
        return ratio.isPresent() ? String.format(Locale.ROOT, "%.6f", ratio.getAsDouble()) : null;
    }
}
