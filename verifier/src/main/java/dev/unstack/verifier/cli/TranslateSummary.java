package dev.unstack.verifier.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.unstack.verifier.report.listing.Size;
import dev.unstack.verifier.report.listing.Tally;
import java.io.PrintStream;
import java.util.List;

/** The totals of {@code translate}, for a person and as JSON. */
record TranslateSummary(Tally tally, String level) {
    private static final int SKIPS_SHOWN = 10;

    void printProblems(PrintStream err) {
        List<String> skips = tally.skips();
        for (String skip : skips.subList(0, Math.min(skips.size(), SKIPS_SHOWN))) {
            err.println("unstack: " + Table.printable(skip));
        }
        if (skips.size() > SKIPS_SHOWN) {
            err.println("unstack: and " + (skips.size() - SKIPS_SHOWN) + " more skipped passes, which --json lists");
        }
        for (List<String> problems : List.of(tally.failures(), tally.unreadable())) {
            for (String problem : problems) {
                err.println("unstack: " + Table.printable(problem));
            }
        }
    }

    void print(PrintStream out) {
        out.println(
                counted(tally.methods(), "method", "methods") + " in " + counted(tally.classes(), "class", "classes")
                        + ", " + Table.count(tally.failures().size()) + " failed");
        out.println();
        Table table = new Table("", "stack", "register " + level, "change");
        addRow(
                table,
                "static instructions",
                tally.stack().instructions(),
                tally.register().instructions());
        addRow(table, "code bytes", tally.stack().bytes(), tally.register().bytes());
        table.print(out);
    }

    private static String counted(long count, String one, String many) {
        return Table.count(count) + " " + (count == 1 ? one : many);
    }

    private static void addRow(Table table, String label, long stack, long register) {
        table.row(label, Table.count(stack), Table.count(register), Table.change((double) stack, (double) register));
    }

    JsonObject toJson() {
        JsonObject report = OutputFile.newReport();
        report.addProperty("level", level);
        report.addProperty("classes", tally.classes());
        report.addProperty("methods", tally.methods());
        report.addProperty("failed", tally.failures().size());
        report.add("stack", toJson(tally.stack()));
        report.add("register", toJson(tally.register()));
        report.add("failures", toJson(tally.failures()));
        report.add("unreadable", toJson(tally.unreadable()));
        report.add("skipped", toJson(tally.skips()));
        return report;
    }

    private static JsonObject toJson(Size size) {
        JsonObject json = new JsonObject();
        json.addProperty("staticInstructions", size.instructions());
        json.addProperty("codeBytes", size.bytes());
        return json;
    }

    private static JsonArray toJson(List<String> messages) {
        JsonArray array = new JsonArray();
        messages.forEach(array::add);
        return array;
    }

    int exitStatus() {
        if (!tally.unreadable().isEmpty()) {
            return ExitStatus.BAD_INPUT;
        }
        return tally.failures().isEmpty() ? ExitStatus.DONE : ExitStatus.DIFFER;
    }
}
