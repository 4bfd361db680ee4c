package dev.unstack.verifier.cli;

import dev.unstack.verifier.compare.Comparer;
import dev.unstack.verifier.compare.Comparison;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Program;
import dev.unstack.verifier.report.HtmlReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = {"Run a program on both machines and on java; give a verdict and the counts."})
final class CompareCommand extends ComparingCommand {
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

    @Override
    boolean worksInThisJvm() {
        return false;
    }

    @Override
    int execute() throws IOException {
        OutputFile.checkWritable(json, csv, html);
        ComparisonOptions options = comparisonOptions()
                .withByPass(byPass || html != null)
                .withTimes(time)
                .withTraces(html != null);
        Program program = program();
        Comparison comparison;
        try (Progress progress = new Progress(streams())) {
            InputStream input = streams().isTerminal()
                    ? new TerminalInput(streams().in())
                    : streams().in();
            comparison = Comparer.compare(program, options, input, progress::show);
        }
        new ComparisonText(comparison, out()).print(byMethod);
        if (json != null) {
            OutputFile.writeJson(json, ComparisonJson.of(comparison));
        }
        if (csv != null) {
            OutputFile.write(csv, ComparisonCsv.of(comparison));
        }
        if (html != null) {
            OutputFile.write(html, HtmlReport.of(comparison));
        }
        return ExitStatus.of(comparison.verdict());
    }
}
