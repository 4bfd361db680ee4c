package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.Comparer;
import dev.unstack.verifier.compare.Comparison;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Program;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.FindingFolder;
import dev.unstack.verifier.fuzz.Reduction;
import dev.unstack.verifier.fuzz.Replay;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.trial.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "reduce", description = "Shrink a program on which the engines differ, and save it as a finding.")
final class ReduceCommand extends ComparingCommand {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 1,
            description = "Where the finding is saved. Default: findings.")
    private Path folder = Path.of("findings");

    @Option(
            names = "--minutes",
            paramLabel = "N",
            order = 2,
            description = "Settle for the smallest program found in this time.")
    private double minutes = Double.POSITIVE_INFINITY;

    @Override
    int execute() throws IOException {
        if (Double.isNaN(minutes) || minutes <= 0) {
            throw new BadInputException("--minutes must be more than 0, not " + minutes);
        }
        ComparisonOptions options = comparisonOptions();
        Program program = program();
        Entry.Main main = new Entry.Main(program.mainClass(), program.arguments());
        FindingFolder findings = new FindingFolder(folder, new Replay(options, program.javaOptions(), main));
        try (Progress progress = new Progress(streams())) {
            Comparison comparison = Comparer.compare(program, options, InputStream.nullInputStream(), progress::show);
            progress.show("");
            out().println(comparison.verdict() + ": " + Table.printable(comparison.reason()));
            if (comparison.verdict() != Verdict.DIFFER) {
                out().println("There is nothing to reduce.");
                return ExitStatus.of(comparison.verdict());
            }
            return reduce(program, options, findings, progress);
        }
    }

    private int reduce(Program program, ComparisonOptions options, FindingFolder findings, Progress progress)
            throws IOException {
        Instant deadline = Instant.now().plus(Duration.ofNanos((long) (minutes * 60e9)));
        try (Interruption interruption = new Interruption();
                Reduction reduction = new Reduction(program, options)) {
            Reproducer reproducer = reduction.run(
                    () -> interruption.isRequested() || Instant.now().isAfter(deadline),
                    smaller -> progress.show("down to " + smaller.names().size() + " classes, "
                            + Table.count(smaller.byteCount()) + " bytes"));
            progress.show("");
            if (reproducer == null) {
                out().println("It cannot be reduced: the difference does not show when the engines share one process,"
                        + " and the classes one folder.");
                return ExitStatus.INCONCLUSIVE;
            }
            Path saved = findings.saveReduced(reproducer, reduction.resources());
            out().println();
            FuzzReport.printFinding(reproducer, out());
            out().println("Saved in " + Table.printable(saved.toString()));
            out().flush();
            return ExitStatus.DIFFER;
        }
    }
}
