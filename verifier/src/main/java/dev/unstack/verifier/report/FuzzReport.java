package dev.unstack.verifier.report;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.fuzz.Coverage;
import dev.unstack.verifier.fuzz.Plan;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.fuzz.Summary;
import dev.unstack.verifier.fuzz.Summary.Finding;
import dev.unstack.verifier.fuzz.Ticket;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a campaign tells its user: while it runs, at its end, and as JSON. */
public final class FuzzReport {
    private static final int LINE_WIDTH = 100;

    private final Plan plan;
    private final List<Contender> contenders;
    private final List<String> machines;
    private final PrintStream out;
    private int findingsPrinted;

    public FuzzReport(Plan plan, List<Contender> contenders, PrintStream out) {
        this.plan = plan;
        this.contenders = contenders;
        this.machines = contenders.stream().map(Contender::name).distinct().toList();
        this.out = out;
    }

    public void printStart() {
        String shard = plan.shard().equals(Shard.ALL) ? "" : ", shard " + plan.shard();
        out.println("seed " + plan.seed() + shard + ": comparing " + String.join(", ", machines));
        for (Contender contender : contenders) {
            if (contender instanceof HostJvm jvm && jvm.number() > 0) {
                out.println("  " + Table.printable(jvm.description()));
            }
        }
        out.flush();
    }

    public String progress(Summary summary) {
        double byCount = (double) summary.programs() / (double) Math.max(1, plan.size());
        double byTime = (double) summary.time().toNanos() / (double) plan.time().toNanos();
        return String.format(Locale.ROOT, "%3.0f%%  ", 100 * Math.min(1, Math.max(byCount, byTime))) + totals(summary);
    }

    private static String totals(Summary summary) {
        return String.format(
                Locale.ROOT,
                "%,d programs, %,d differ, %,d inconclusive (%.1f s, %,.0f each second)",
                summary.programs(),
                summary.differ(),
                summary.inconclusive(),
                (double) summary.time().toMillis() / 1000,
                summary.programsPerSecond());
    }

    public void printNewFindings(Summary summary) {
        for (; findingsPrinted < summary.findings().size(); findingsPrinted++) {
            Finding finding = summary.findings().get(findingsPrinted);
            out.println();
            printFinding(finding.reproducer(), out);
            out.println("Saved in " + Table.printable(finding.folder().toString()));
            out.flush();
        }
    }

    public static void printFinding(Reproducer reproducer, PrintStream out) {
        reproducer.lines().forEach(line -> out.println(Table.printable(line)));
        out.println();
        out.print("Shrunk from " + Table.count(reproducer.originalSize()) + " to "
                + Table.count(reproducer.classes().instructionCount()) + " bytecodes");
        reproducer.sizeOfMethodAtFault().ifPresent(size -> out.print(", " + size + " of them in the method at fault"));
        out.println();
    }

    public void printEnd(Summary summary) {
        printNewFindings(summary);
        out.println();
        Coverage coverage = summary.coverage();
        if (coverage != null) {
            printOpcodes("bytecodes", coverage.bytecodes());
            printOpcodes("register opcodes", coverage.registerOpcodes());
            printPasses(coverage.passes());
            out.println();
        }
        if (!summary.findings().isEmpty() || !summary.known().isEmpty()) {
            Table table = new Table("programs", "finding").textLast();
            for (Finding finding : summary.findings()) {
                table.row(Table.count(finding.programs()), finding.reproducer().title() + ": " + finding.folder());
            }
            summary.known().forEach((folder, count) -> table.row(Table.count(count), "found earlier: " + folder));
            table.print(out);
            out.println();
        }

        Ticket first = summary.firstToDiffer();
        if (first != null) {
            out.println("The first to differ was program " + Table.count(first.number()) + ", of seed " + first.seed());
        }
        summary.doubts().forEach((reason, count) -> out.println(count + " inconclusive: " + Table.printable(reason)));
        if (summary.stopReason() != null) {
            out.println("The campaign stopped early: " + summary.stopReason());
        }
        out.println(totals(summary));
        out.flush();
    }

    private void printOpcodes(String kind, Map<String, Long> executions) {
        List<String> missed = executions.entrySet().stream()
                .filter(entry -> entry.getValue() == 0)
                .map(Map.Entry::getKey)
                .toList();
        StringBuilder line = new StringBuilder("Executed " + (executions.size() - missed.size()) + " of "
                + executions.size() + " " + kind + (missed.isEmpty() ? "" : ", all but:"));
        for (String name : missed) {
            if (line.length() + name.length() >= LINE_WIDTH) {
                out.println(line);
                line.replace(0, line.length(), " ");
            }
            line.append(' ').append(name);
        }
        out.println(line);
    }

    private void printPasses(Map<String, Coverage.Firings> passes) {
        if (!passes.isEmpty()) {
            Table table = new Table("pass", "ran", "fired");
            passes.forEach(
                    (name, firings) -> table.row(name, Table.count(firings.ran()), Table.count(firings.fired())));
            out.println();
            table.print(out);
        }
    }

    public JsonObject json(Summary summary) {
        Gson gson = new Gson();
        JsonObject report = Json.newReport();
        report.addProperty("programs", summary.programs());
        report.addProperty("differ", summary.differ());
        report.addProperty("inconclusive", summary.inconclusive());
        report.addProperty("seed", Long.toString(plan.seed()));
        report.addProperty("shard", plan.shard().toString());
        report.addProperty("seconds", (double) summary.time().toMillis() / 1000);
        report.addProperty("stoppedBecause", summary.stopReason());
        report.add("engines", gson.toJsonTree(machines));
        JsonArray findings = new JsonArray();
        summary.findings().forEach(finding -> findings.add(json(finding)));
        report.add("findings", findings);
        JsonArray known = new JsonArray();
        summary.known().forEach((folder, count) -> {
            JsonObject json = new JsonObject();
            json.addProperty("folder", folder.toString());
            json.addProperty("programs", count);
            known.add(json);
        });
        report.add("known", known);
        if (summary.firstToDiffer() != null) {
            report.add("firstToDiffer", json(summary.firstToDiffer()));
        }
        Coverage coverage = summary.coverage();
        if (coverage != null) {
            report.add("bytecodes", gson.toJsonTree(coverage.bytecodes()));
            report.add("registerOpcodes", gson.toJsonTree(coverage.registerOpcodes()));
            report.add("passes", gson.toJsonTree(coverage.passes()));
        }
        return report;
    }

    private static JsonObject json(Ticket program) {
        JsonObject json = new JsonObject();
        json.addProperty("number", program.number());
        json.addProperty("seed", Long.toString(program.seed()));
        return json;
    }

    private static JsonObject json(Finding finding) {
        Culprit culprit = finding.reproducer().passAtFault();
        JsonObject json = json(finding.program());
        json.addProperty("folder", finding.folder().toString());
        json.addProperty("title", finding.reproducer().title());
        json.addProperty("pass", culprit == null ? null : culprit.pass());
        json.addProperty("kind", finding.reproducer().symptom().kind().toString());
        json.addProperty("mainClass", finding.mainClass());
        json.addProperty("bytecodes", finding.reproducer().classes().instructionCount());
        json.addProperty("programs", finding.programs());
        return json;
    }
}
