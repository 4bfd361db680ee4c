package dev.unstack.verifier.cli;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Panel;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.FindingFolder;
import dev.unstack.verifier.fuzz.Plan;
import dev.unstack.verifier.fuzz.Replay;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.fuzz.Summary;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.report.FuzzReport;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.StandardInput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "fuzz", description = "Generate programs, compare the engines on them, and shrink what differs.")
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

        ComparisonOptions options =
                comparisonOptions(Campaign.DEFAULT_LIMITS).withJit(interpretsOnly ? null : JitOptions.COMPILE_ALL);
        HostJvm host = options.host();
        Panel panel = new Panel(
                options.translation().toOptions().withChecks(true),
                options.machines(),
                interpretsOnly ? List.of() : Panel.EAGER_COMPILERS,
                host);
        if (host == null || host.equals(HostJvm.current())) {
            return run(plan, panel, null, options);
        }
        try (Processes realJvms = options.open(List.of(), StandardInput.empty())) {
            Outcome greeting =
                    Specimen.of(GeneratedProgram.of(0), realJvms).runner().run(host, Campaign.DEFAULT_LIMITS);
            if (!greeting.isComplete()) {
                throw new BadInputException(host.java() + " cannot run programs, or is older than Java 17: "
                        + greeting.errors().text().strip());
            }
            return run(plan, panel, realJvms, options);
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

    private int run(Plan plan, Panel panel, @Nullable Processes realJvms, ComparisonOptions options)
            throws IOException, InterruptedException {
        Replay replay = new Replay(options, List.of(), new Entry.Main(GeneratedProgram.MAIN_CLASS, List.of()));

        Campaign campaign = new Campaign(plan, panel, options.limits(), realJvms, new FindingFolder(folder, replay));
        FuzzReport report = new FuzzReport(plan, panel.names(), out());
        report.printStart();
        try (Interruption interruption = new Interruption();
                Progress progress = new Progress(streams())) {
            Summary summary = campaign.run(Runtime.getRuntime().availableProcessors(), soFar -> {
                if (interruption.isRequested()) {
                    campaign.stop("it was interrupted");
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
