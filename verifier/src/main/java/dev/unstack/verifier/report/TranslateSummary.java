package dev.unstack.verifier.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.measure.FigureRow;
import dev.unstack.verifier.measure.FrameSizes;
import dev.unstack.verifier.measure.InitialiserShare;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.report.listing.Size;
import dev.unstack.verifier.report.listing.Tally;
import dev.unstack.verifier.report.listing.Target;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The totals of {@code translate}, for a person and as JSON. */
public record TranslateSummary(Tally tally, Target target) {
    static final String NOT_COUNTED = "constant and exception tables, and methods that failed";
    private static final int SKIPS_SHOWN = 10;

    public void printProblems(PrintStream err) {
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

    public void print(PrintStream out) {
        out.println(
                counted(tally.methods(), "method", "methods") + " in " + counted(tally.classes(), "class", "classes")
                        + ", " + Table.count(tally.failures().size()) + " failed");
        out.println();
        List<String> machines = Stream.of(Machine.STACK, target.machine())
                .distinct()
                .map(Machine::name)
                .toList();
        List<Size> sizes = List.of(tally.stack(), tally.machine()).subList(0, machines.size());
        List<FrameSizes> frames =
                List.of(tally.stackFrames(), tally.machineFrames()).subList(0, machines.size());
        List<FigureRow> rows = new ArrayList<>();
        rows.add(FigureRow.of(
                Metric.STATIC_INSTRUCTIONS,
                sizes.stream().map(Size::instructions).toList()));
        rows.add(FigureRow.of(Metric.CODE_BYTES, sizes.stream().map(Size::bytes).toList()));
        FrameSizes.Statistic.STATIC.forEach(statistic -> rows.add(FigureRow.of(statistic, frames)));
        rows.addAll(FigureRow.of(
                List.of(tally.stackInitialisers(), tally.machineInitialisers()).subList(0, machines.size())));
        FigureTable.print(machines, target.level(), rows, target.encoding(), NOT_COUNTED, out);
    }

    private static String counted(long count, String one, String many) {
        return Table.count(count) + " " + (count == 1 ? one : many);
    }

    public JsonObject toJson(Provenance provenance) {
        JsonObject report = Json.newReport();
        report.addProperty("level", target.level());
        report.addProperty("encoding", target.encoding().key());
        report.addProperty("notCounted", NOT_COUNTED);
        report.addProperty("classes", tally.classes());
        report.addProperty("methods", tally.methods());
        report.addProperty("failed", tally.failures().size());
        JsonObject machines = new JsonObject();
        machines.add(Machine.STACK.name(), toJson(tally.stack(), tally.stackFrames(), tally.stackInitialisers()));
        machines.add(
                target.machine().name(), toJson(tally.machine(), tally.machineFrames(), tally.machineInitialisers()));
        machines.asMap().forEach(report::add);
        report.add("machines", machines);
        report.add("failures", toJson(tally.failures()));
        report.add("unreadable", toJson(tally.unreadable()));
        report.add("skipped", toJson(tally.skips()));
        report.add("provenance", provenance.toJson());
        return report;
    }

    private static JsonObject toJson(Size size, FrameSizes frames, InitialiserShare initialisers) {
        JsonObject json = new JsonObject();
        json.addProperty("staticInstructions", size.instructions());
        json.addProperty("codeBytes", size.bytes());
        json.add("frameSlots", ComparisonJson.frameSlots(frames, FrameSizes.Statistic.STATIC));
        json.add("classInitialisers", ComparisonJson.initialisers(initialisers));
        return json;
    }

    private static JsonArray toJson(List<String> messages) {
        JsonArray array = new JsonArray();
        messages.forEach(array::add);
        return array;
    }
}
