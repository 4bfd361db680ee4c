package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.EngineReduction;
import dev.unstack.verifier.fuzz.FindingFolder;
import dev.unstack.verifier.fuzz.Reduction;
import dev.unstack.verifier.fuzz.Replay;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.through.ToolReduction;
import dev.unstack.verifier.report.FuzzReport;
import dev.unstack.verifier.report.Table;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.FileEffects;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Views;
import dev.unstack.verifier.tool.Launcher;
import dev.unstack.verifier.tool.ShellTool;
import dev.unstack.verifier.tool.ToolRun;
import dev.unstack.verifier.tool.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reduce",
        description = "Shrink a program that an engine or a tool gets wrong, and save it as a finding.")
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

    @Option(
            names = "--unconfined",
            order = 3,
            description = "Let changed versions start processes, open connections and load native code.")
    private boolean unconfined;

    @Mixin
    private ToolArguments through = new ToolArguments();

    @Override
    boolean worksInThisJvm() {
        return false;
    }

    @Override
    int execute() throws IOException {
        if (Double.isNaN(minutes) || minutes <= 0) {
            throw new BadInputException("--minutes must be more than 0, not " + minutes);
        } else if (!Views.ARE_AVAILABLE && !unconfined) {
            throw new BadInputException("on this system, damaged versions of the program would run on your real files;"
                    + " give --unconfined if they may");
        }
        ComparisonOptions options = comparisonOptions(Limits.NONE);
        List<Contender> contenders = options.contenders();
        ShellTool tool = through.tool(options);
        Program program = program();
        Entry.Main main = new Entry.Main(program.mainClass(), program.arguments());
        FindingFolder findings =
                new FindingFolder(folder, new Replay(options, program.javaOptions(), main, List.of(), tool));
        try (Interruption interruption = Interruption.ofThisThread();
                Progress progress = new Progress(streams());
                Processes processes =
                        options.open(program.javaOptions(), streams().sharedInput(progress))) {
            progress.show("comparing");
            try (ToolRun run = tool == null ? null : ToolRun.onProgram(program, tool, through.time())) {
                Launcher after = (classPath, mainClass) -> processes.runnerOf(program.withClassPath(classPath));
                Judgement judgement = run == null
                        ? Judge.judge(processes.runnerOf(program), contenders, options.limits())
                        : Judge.judge(
                                run.versionsOf(program.mainClass(), processes.runnerOf(program), after),
                                Versions.contenders(options.soleContender()),
                                options.limits());
                progress.show("");
                out().println(judgement.verdict() + ": " + Table.printable(judgement.reason()));
                if (judgement.verdict() != Verdict.DIFFER) {
                    out().println("There is nothing to reduce.");
                    return ExitStatus.of(judgement.verdict());
                }
            }

            interruption.spareThread();
            Instant deadline = Instant.now().plus(Duration.ofNanos((long) (minutes * 60e9)));
            BooleanSupplier mustStop =
                    () -> interruption.isRequested() || Instant.now().isAfter(deadline);
            try (Reduction reduction = tool == null
                    ? new EngineReduction(program, options, processes, !unconfined)
                    : new ToolReduction(program, options, processes, !unconfined, tool, through.time())) {
                Reproducer reproducer = reduction.run(
                        mustStop,
                        smaller -> progress.show("down to " + smaller.names().size() + " classes, "
                                + Table.count(smaller.byteCount()) + " bytes"));
                progress.show("");
                if (reproducer == null) {
                    out().println("It cannot be reduced: the difference does not show when "
                            + (tool == null
                                    ? "the engines share one process, and the classes one folder."
                                    : "its classes are packed anew."));
                    return ExitStatus.INCONCLUSIVE;
                }
                if (!unconfined
                        && !reproducer.pair().expected().files().escapes().isEmpty()) {
                    out().println("It is not shrunk: a changed version may not use "
                            + FileEffects.describe(
                                    reproducer.pair().expected().files().escapes())
                            + " unless you give --unconfined.");
                }
                return announce(reproducer, findings.saveReduced(reproducer, reduction.resources(), processes.input()));
            }
        }
    }

    private int announce(Reproducer reproducer, Path saved) {
        out().println();
        FuzzReport.printFinding(reproducer, out());
        out().println("Saved in " + Table.printable(saved.toString()));
        out().flush();
        return ExitStatus.DIFFER;
    }
}
