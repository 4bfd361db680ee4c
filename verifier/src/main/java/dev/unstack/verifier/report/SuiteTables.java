package dev.unstack.verifier.report;

import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.measure.InitialiserShare;
import dev.unstack.verifier.measure.Metric;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A suite as a person reads it, in a terminal or a browser: a table for each machine, and notes. */
public final class SuiteTables {
    private static final List<String> CHANGE_HEADINGS =
            List.of("executed", "dispatches", "static", "code bytes", "fetched", "reads", "writes");

    private final Suite suite;

    public SuiteTables(Suite suite) {
        this.suite = suite;
    }

    public void print(PrintStream out) {
        for (String machine : suite.machines()) {
            out.println(title(machine));
            Table.of(cells(machine)).print(out);
            out.println();
        }
        notes().forEach(note -> out.println(Table.printable(note)));
    }

    /** A page with no script. */
    public String html() {
        StringBuilder body = new StringBuilder();
        for (String machine : suite.machines()) {
            List<List<String>> cells = cells(machine);
            body.append(element("h2", title(machine)))
                    .append("<table>\n<thead>")
                    .append(row("th", cells.get(0)))
                    .append("</thead>\n<tbody>\n");
            int means = 1 + suite.rows().size();
            cells.subList(1, means).forEach(row -> body.append(row("td", row)));
            body.append("</tbody>\n<tfoot>\n");
            cells.subList(means, cells.size()).forEach(row -> body.append(row("td", row)));
            body.append("</tfoot>\n</table>\n");
        }
        notes().forEach(note -> body.append(element("p", note)).append('\n'));
        return Page.read("suite.html").replace("<!-- body -->", body);
    }

    private static String row(String tag, List<String> cells) {
        return cells.stream().map(cell -> element(tag, cell)).collect(Collectors.joining("", "<tr>", "</tr>\n"));
    }

    /** Between tags, only these two characters can start markup. */
    private static String element(String tag, String text) {
        return "<" + tag + ">" + Table.printable(text).replace("&", "&amp;").replace("<", "&lt;") + "</" + tag + ">";
    }

    private String title(String machine) {
        return machine + " " + suite.level() + " against stack";
    }

    private List<List<String>> cells(String machine) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(joined(List.of("program", "verdict", "stack", machine), CHANGE_HEADINGS, "initialisers"));
        for (Suite.Row row : suite.rows()) {
            String initialisers = row.on(Machine.STACK.name())
                    .map(stack -> stack.initialisers().get(InitialiserShare.Part.PERCENT_OF_BYTES) + "%")
                    .orElse("");
            rows.add(joined(
                    List.of(
                            row.name(),
                            row.verdict().toString(),
                            executed(row, Machine.STACK.name()),
                            executed(row, machine)),
                    changes(metric -> row.ratio(machine, metric)),
                    initialisers));
        }
        for (Suite.Mean mean : Suite.Mean.values()) {
            rows.add(joined(List.of(mean.label, "", "", ""), changes(metric -> suite.mean(mean, machine, metric)), ""));
        }
        return rows;
    }

    private static String executed(Suite.Row row, String machine) {
        return row.on(machine)
                .map(run -> Table.count(run.total().instructions()))
                .orElse("");
    }

    private static List<String> changes(Function<Metric, OptionalDouble> ratios) {
        return Suite.COMPARED.stream()
                .map(ratios)
                .map(ratio -> ratio.isPresent() ? Table.change(1, ratio.getAsDouble()) : "")
                .toList();
    }

    private static List<String> joined(List<String> first, List<String> middle, String last) {
        return Stream.of(first, middle, List.of(last)).flatMap(List::stream).toList();
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add("The means are over " + suite.rowsInMeans() + " of "
                + suite.rows().size() + " programs"
                + (suite.shard().equals(Shard.ALL) ? "." : ", those of shard " + suite.shard() + "."));
        notes.add("Initialisers: the share of class initialisers in the stack machine's code bytes.");
        notes.addAll(FigureTable.scope(suite.options().counting().encoding(), NotCounted.in(suite)));
        suite.rows().forEach(row -> row.notices().forEach(notice -> notes.add(row.name() + ": " + notice)));
        return notes;
    }
}
