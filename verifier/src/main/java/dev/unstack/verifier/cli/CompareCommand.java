package dev.unstack.verifier.cli;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.Comparer;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.ComparisonOptions.Extra;
import dev.unstack.verifier.report.ComparisonCsv;
import dev.unstack.verifier.report.ComparisonJson;
import dev.unstack.verifier.report.ComparisonText;
import dev.unstack.verifier.report.HtmlReport;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = {"Run a program on the machines and on java; give a verdict and the counts."})
final class CompareCommand extends ComparingCommand {
    static final String ENCODING_HELP = "What code is measured in: bytes (default) or word32.";

    @Option(
            names = "--json",
            paramLabel = "FILE",
            order = 1,
            description = "Write the verdict and all figures as JSON.")
    private @Nullable Path json;

    @Option(names = "--csv", paramLabel = "FILE", order = 2, description = "Write all figures as CSV.")
    private @Nullable Path csv;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            order = 3,
            description = "Write a report that opens offline. Implies --by-pass.")
    private @Nullable Path html;

    @Option(names = "--by-method", order = 4, description = "Rank the methods by the instructions that they execute.")
    private boolean byMethod;

    @Option(
            names = "--by-pass",
            order = 5,
            description = "Show what each step from -O0 onwards removes. It takes a run for each.")
    private boolean byPass;

    @Option(names = "--time", order = 6, description = "Add warmed-up times, taken with counting off.")
    private boolean time;

    @Option(names = "--encoding", paramLabel = "NAME", order = 7, description = ENCODING_HELP)
    private String encoding = Encoding.BYTES.key();

    @Override
    boolean worksInThisJvm() {
        return false;
    }

    @Override
    int execute() throws IOException {
        checkReports(json, csv, html);
        ComparisonOptions options = options();
        Program program = program();
        try (Interruption interruption = Interruption.ofThisThread()) {
            ComparedProgram compared;
            try (Progress progress = new Progress(streams())) {
                compared = Comparer.compare(program, options, streams().sharedInput(progress), progress::show);
            }
            interruption.requireNone();
            report(compared);
            return ExitStatus.of(compared.judgement().verdict());
        }
    }

    private ComparisonOptions options() {
        ComparisonOptions options = comparisonOptions(Limits.NONE);
        Set<Extra> extras = EnumSet.noneOf(Extra.class);
        if (byPass || html != null) {
            extras.add(Extra.BY_PASS);
        }
        if (time) {
            extras.add(Extra.TIMES);
        }
        if (html != null) {
            extras.add(Extra.TRACES);
        }
        List<Machine> machines = new ArrayList<>(options.machines());
        if (options.translation().level() == Level.O2 && !machines.contains(Machine.STACK_OPT)) {
            // It has the same passes, so the optimiser's share stands apart from the architecture's.
            machines.add(0, Machine.STACK_OPT);
        }
        return options.withMachines(machines, Encoding.named(encoding)).withExtras(extras);
    }

    private void report(ComparedProgram compared) throws IOException {
        new ComparisonText(compared, out()).print(byMethod);
        if (json != null) {
            OutputFile.writeJson(json, ComparisonJson.of(compared));
        }
        if (csv != null) {
            OutputFile.write(csv, ComparisonCsv.of(compared));
        }
        if (html != null) {
            OutputFile.write(html, HtmlReport.of(compared));
        }
    }
}
