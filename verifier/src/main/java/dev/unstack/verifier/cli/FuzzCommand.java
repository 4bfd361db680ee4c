package dev.unstack.verifier.cli;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Examiner;
import dev.unstack.verifier.fuzz.FindingFolder;
import dev.unstack.verifier.fuzz.Plan;
import dev.unstack.verifier.fuzz.Replay;
import dev.unstack.verifier.fuzz.Scoreboard;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.fuzz.Summary;
import dev.unstack.verifier.fuzz.Triage;
import dev.unstack.verifier.fuzz.through.Bench;
import dev.unstack.verifier.fuzz.through.ToolTriage;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import dev.unstack.verifier.report.FuzzReport;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.tool.Batches;
import dev.unstack.verifier.tool.ShellTool;
import dev.unstack.verifier.tool.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fuzz", description = "Generate programs, test the engines or a tool on them, and shrink what differs.")
final class FuzzCommand extends ComparingCommand {
    private static final long DEFAULT_COUNT = 1000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 1,
            description = "The same seed gives the same programs. Default: a fresh one, which is printed.")
    private @Nullable Long seed;

    @Option(
            names = "--count",
            paramLabel = "N",
            order = 2,
            description = "Programs in the campaign. Default: 1000, or no limit with --minutes.")
    private @Nullable Long count;

    @Option(names = "--minutes", paramLabel = "N", order = 3, description = "Start no program after this time.")
    private @Nullable Double minutes;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            order = 4,
            description = "Try only part I of N of the campaign, counted from 1 or from 0.")
    private @Nullable String shard;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 5,
            description = "Where findings are saved. Default: findings.")
    private Path folder = Path.of("findings");

    @Option(names = "--json", paramLabel = "FILE", order = 6, description = "Write the summary as JSON.")
    private @Nullable Path json;

    @Option(names = "--no-jit", order = 7, description = "Leave out the JIT.")
    private boolean interpretsOnly;

    @Option(names = "--fail-fast", order = 8, description = "End when the first finding is saved.")
    private boolean failsFast;

    @Mixin
    private GeneratorArguments generator = new GeneratorArguments();

    @Mixin
    private ToolArguments through = new ToolArguments();

    @Override
    boolean takesProgram() {
        return false;
    }

    @Override
    Level defaultLevel() {
        return Level.O2;
    }

    @Override
    int execute() throws IOException, InterruptedException {
        checkReports(json);
        Plan plan = plan();

        ComparisonOptions options = comparisonOptions(Limits.NONE);
        ShellTool tool = through.tool(options);
        return tool == null ? testEngines(plan) : testTool(plan, tool, options);
    }

    private int testEngines(Plan plan) throws IOException, InterruptedException {
        ComparisonOptions options = comparisonOptions(Limits.NONE.withTime(Campaign.DEFAULT_LIMITS.time()))
                .withJit(interpretsOnly ? null : JitOptions.COMPILE_ALL);
        Lineup lineup = new Lineup(
                options.translation().toOptions().withChecks(true),
                options.machines(),
                interpretsOnly ? List.of() : Lineup.EAGER_COMPILERS,
                options.hosts());
        Scoreboard board = scoreboard(plan, options, GeneratedProgram.MAIN_CLASS, null);
        boolean needsProcesses = !List.of(HostJvm.current()).containsAll(options.hosts());
        try (Processes realJvms = needsProcesses ? options.open(List.of(), StandardInput.empty()) : null) {
            if (realJvms != null) {
                options.hosts().forEach(host -> requireRunsPrograms(host, realJvms));
            }
            Triage triage = new Triage(board, lineup, options.limits(), generator.options(), realJvms);
            return run(board, triage, new FuzzReport(plan, lineup.contenders(), out()));
        }
    }

    private int testTool(Plan plan, ShellTool tool, ComparisonOptions options)
            throws IOException, InterruptedException {
        GeneratorOptions programs = generator.options();
        Scoreboard board = scoreboard(plan, options, ToolTriage.MAIN_CLASS, tool);
        Contender base = options.soleContender();
        try (Processes processes = options.open(List.of(), StandardInput.empty())) {
            if (base instanceof HostJvm host
                    && (!host.equals(HostJvm.current())
                            || programs.release() > Runtime.version().feature())) {
                requireRunsPrograms(host, processes);
            }
            Bench bench = new Bench(
                    new Batches(tool, ToolTriage.MAIN_CLASS, through.time(), board::isStopped),
                    (classPath, mainClass) -> processes.quickRunnerOf(Program.of(classPath, mainClass)),
                    (classPath, mainClass) -> processes.runnerOf(Program.of(classPath, mainClass)),
                    base,
                    options.limits(),
                    true);
            return run(
                    board,
                    new ToolTriage(board, bench, programs),
                    new FuzzReport(plan, Versions.contenders(base), out()));
        }
    }

    private Scoreboard scoreboard(Plan plan, ComparisonOptions options, String mainClass, @Nullable ShellTool tool) {
        Replay replay = new Replay(options, List.of(), new Entry.Main(mainClass, List.of()), generator.words(), tool);
        return new Scoreboard(plan, new FindingFolder(folder, replay), failsFast);
    }

    private void requireRunsPrograms(HostJvm host, Processes processes) {
        GeneratedProgram sample = GeneratedProgram.of(0, generator.options());
        Outcome greeting = Specimen.of(sample, processes).runner().run(host, Campaign.DEFAULT_LIMITS);
        if (greeting.ending() != Ending.RETURNED) {
            throw new BadInputException(host.java() + " cannot run the programs, or is older than Java 17: "
                    + (greeting.output().text() + greeting.errors().text()).strip());
        }
    }

    private Plan plan() {
        if (count != null && count < 1) {
            throw new BadInputException("--count must be at least 1, not " + count);
        }
        if (minutes != null && (minutes.isNaN() || minutes <= 0)) {
            throw new BadInputException("--minutes must be more than 0, not " + minutes);
        }
        return new Plan(
                seed == null ? ThreadLocalRandom.current().nextLong(1L << 48) : seed,
                count != null ? count : minutes != null ? Long.MAX_VALUE : DEFAULT_COUNT,
                Duration.ofNanos(minutes == null ? Long.MAX_VALUE : (long) (minutes * 60e9)),
                shard == null ? Shard.ALL : Shard.parse(shard));
    }

    private int run(Scoreboard board, Examiner examiner, FuzzReport report) throws IOException, InterruptedException {
        Campaign campaign = new Campaign(board, examiner);
        // Each run on an engine is handed to a new thread, and one more thread fills the gaps that this leaves.
        int threads = Runtime.getRuntime().availableProcessors() + (examiner instanceof Triage ? 1 : 0);
        report.printStart();
        try (Interruption interruption = new Interruption();
                Progress progress = new Progress(streams())) {
            Summary summary = campaign.run(threads, soFar -> {
                if (interruption.isRequested()) {
                    board.stop("it was interrupted");
                }
                progress.show("");
                report.printNewFindings(soFar);
                progress.show(report.progress(soFar));
            });
            progress.show("");
            report.printEnd(summary);
            if (json != null) {
                OutputFile.writeJson(json, report.json(summary));
            }
            return statusOf(summary);
        }
    }

    /** A few inconclusive programs do not spoil a campaign, but one that has compared nothing has shown nothing. */
    private static int statusOf(Summary summary) {
        if (summary.differ() > 0) {
            return ExitStatus.DIFFER;
        }
        boolean isVoid = summary.programs() > 0 && summary.inconclusive() == summary.programs();
        return isVoid ? ExitStatus.INCONCLUSIVE : ExitStatus.DONE;
    }
}
