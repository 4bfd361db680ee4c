package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.Comparer;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.ComparisonOptions.Extra;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.compare.VersionComparer;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.measure.MethodSelector;
import dev.unstack.verifier.report.ComparisonCsv;
import dev.unstack.verifier.report.ComparisonJson;
import dev.unstack.verifier.report.ComparisonText;
import dev.unstack.verifier.report.HtmlReport;
import dev.unstack.verifier.report.Suite;
import dev.unstack.verifier.report.SuiteCsv;
import dev.unstack.verifier.report.SuiteJson;
import dev.unstack.verifier.report.SuiteTables;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.StandardInput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = {"Run a program on the machines and on java; give a verdict and the counts."})
final class CompareCommand extends ComparingCommand {
    private static final int LONGEST_SEQUENCE = 16;

    /** In a suite, a program that hangs must not hold up the others for ever. */
    private static final Limits SUITE_LIMITS = Limits.NONE.withTime(Duration.ofMinutes(10));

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

    @Option(names = "--by-opcode", order = 8, description = "Count each mnemonic on each machine.")
    private boolean byOpcode;

    @Option(
            names = "--sequences",
            paramLabel = "N",
            order = 9,
            description = "Count each run of N mnemonics within a basic block.")
    private @Nullable Integer sequences;

    @Option(
            names = "--within",
            paramLabel = "Class.name",
            order = 10,
            description = "Count only while this method is on the stack.")
    private @Nullable String within;

    @Option(
            names = "--suite",
            paramLabel = "FILE",
            order = 11,
            description = "Compare many programs, a line NAME: PROGRAM ARGUMENTS for each.")
    private @Nullable Path suite;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            order = 12,
            description = "Run only part I of N of the suite, counted from 1 or from 0.")
    private @Nullable String shard;

    @Option(
            names = "--against",
            paramLabel = "PATH",
            order = 39,
            description = "Compare with the same main class on this class path.")
    private @Nullable String against;

    @Mixin
    private ToolArguments through = new ToolArguments();

    @Override
    boolean worksInThisJvm() {
        return false;
    }

    @Override
    int execute() throws IOException {
        if (!comparesVersions() && suite != null) {
            return executeSuite(suite);
        } else if (shard != null) {
            throw new BadInputException("--shard needs --suite");
        }
        checkReports(against == null ? List.of() : ClassPath.expand(against), json, csv, html);
        try (Interruption interruption = Interruption.ofThisThread()) {
            ComparedProgram compared;
            try (Progress progress = new Progress(streams())) {
                compared = compare(streams().sharedInput(progress), progress::show);
            }
            interruption.requireNone();
            print(compared);
            String complaint = complaintAbout(compared);
            if (complaint != null) {
                throw new BadInputException(complaint);
            }
            if (json != null) {
                OutputFile.writeJson(json, ComparisonJson.of(compared, provenance()));
            }
            if (csv != null) {
                OutputFile.write(csv, ComparisonCsv.of(compared));
            }
            if (html != null) {
                OutputFile.write(html, HtmlReport.of(compared));
            }
            return ExitStatus.of(compared.judgement().verdict());
        }
    }

    private int executeSuite(Path file) throws IOException {
        if (javaArguments().programName() != null) {
            throw new BadInputException(
                    "--suite names the programs, so " + javaArguments().programName() + " is one too many");
        }
        // What is wrong with the command line is no fault of a line or a program.
        var unused = options().contenders();
        SuiteRun run = new SuiteRun(this, file, shard == null ? Shard.ALL : Shard.parse(shard));
        checkReports(Stream.concat(Stream.of(file), run.namedFiles().stream()).toList(), json, csv, html);
        try (Interruption interruption = Interruption.ofThisThread()) {
            Suite result = run.run(interruption);
            new SuiteTables(result).print(out());
            if (json != null) {
                OutputFile.writeJson(json, SuiteJson.of(result, provenance()));
            }
            if (csv != null) {
                OutputFile.write(csv, SuiteCsv.of(result));
            }
            if (html != null) {
                OutputFile.write(html, new SuiteTables(result).html());
            }
            return SuiteRun.statusOf(result);
        }
    }

    /** This command with the words of a suite's line after its own. */
    CompareCommand continuedBy(List<String> more) {
        CompareCommand continued = new CompareCommand();
        continued.parse(Stream.concat(words().stream(), more.stream()).toList(), streams());
        if (continued.javaArguments().programName() == null) {
            throw new BadInputException("expected a program after the name");
        } else if (!continued.shapeOfTable().equals(shapeOfTable())) {
            throw new BadInputException(
                    "levels, passes, machines, encodings, shards and reports are the same for the whole"
                            + " suite, so they go on the command line");
        }
        return continued;
    }

    private List<@Nullable Object> shapeOfTable() {
        return Arrays.asList(
                translation(),
                options().machines().stream().map(Machine::name).toList(),
                encoding,
                shard,
                json,
                csv,
                html);
    }

    ComparedProgram compare(StandardInput input, Consumer<String> progress) throws IOException {
        if (comparesVersions()) {
            return compareVersions(input, progress);
        }
        ComparisonOptions options = options();
        Program program = program();
        MethodSelector region = options.counting().within();
        if (region != null) {
            refuseIfAbsent(region, program);
        }
        return Comparer.compare(program, options, input, progress);
    }

    /** Two versions get a verdict and a diagnosis, and no figures. */
    private boolean comparesVersions() {
        ComparisonOptions options = comparisonOptions(Limits.NONE);
        boolean hasTool = through.tool(options) != null;
        String option = hasTool ? "--through" : "--against";
        if (!hasTool && against == null) {
            return false;
        } else if (hasTool && against != null) {
            throw new BadInputException("--against and --through exclude each other");
        } else if (wantsDetails() || within != null || csv != null || html != null || suite != null) {
            throw new BadInputException(
                    option + " gives a verdict on one program and no figures, so its only report is --json");
        }
        ToolArguments.requireOneEngine(option, options);
        return true;
    }

    private ComparedProgram compareVersions(StandardInput input, Consumer<String> progress) throws IOException {
        ComparisonOptions options = comparisonOptions(Limits.NONE);
        VersionComparer comparer = new VersionComparer(program(), options, input, progress);
        return against == null
                ? comparer.through(Objects.requireNonNull(through.tool(options)), through.time())
                : comparer.against(against);
    }

    /** Spares a long run after a slip of the pen. A class that is not found here may yet be defined as it runs. */
    private static void refuseIfAbsent(MethodSelector region, Program program) {
        try (ClassPath classes = program.openClasses()) {
            ClassFile owner = ClassHierarchy.of(classes).find(region.className());
            if (owner != null && owner.methods().stream().noneMatch(region)) {
                throw new BadInputException("--within " + region.text() + ": the class has no such method");
            }
        }
    }

    /** Why a comparison that found no fault is still of no use, or null if it is. */
    static @Nullable String complaintAbout(ComparedProgram compared) {
        MethodSelector region = compared.options().counting().within();
        return region != null
                        && compared.missedItsRegion()
                        && compared.judgement().verdict() == Verdict.AGREE
                ? "--within " + region.text() + ": the program never entered such a method"
                : null;
    }

    /** Whether there are figures to show that a suite's table has no room for. */
    boolean wantsDetails() {
        return byMethod || byPass || time || byOpcode || sequences != null;
    }

    void print(ComparedProgram compared) {
        new ComparisonText(compared, out()).print(byMethod);
    }

    ComparisonOptions options() {
        ComparisonOptions options = comparisonOptions(suite == null ? Limits.NONE : SUITE_LIMITS);
        boolean hasPage = html != null && suite == null;
        Set<Extra> extras = EnumSet.noneOf(Extra.class);
        if (byPass || hasPage) {
            extras.add(Extra.BY_PASS);
        }
        if (time) {
            extras.add(Extra.TIMES);
        }
        if (hasPage) {
            extras.add(Extra.TRACES);
        }
        List<Machine> machines = new ArrayList<>(options.machines());
        if (options.translation().level() == Level.O2 && !machines.contains(Machine.STACK_OPT)) {
            // It has the same passes, so the optimiser's share stands apart from the architecture's.
            machines.add(0, Machine.STACK_OPT);
        }
        return options.withMachines(machines, counting()).withExtras(extras);
    }

    private Counting counting() {
        if (sequences != null && (sequences < 1 || sequences > LONGEST_SEQUENCE)) {
            throw new BadInputException("--sequences must be from 1 to " + LONGEST_SEQUENCE + ", not " + sequences);
        }
        MethodSelector region = within == null ? null : new MethodSelector(within);
        if (region != null && region.className().isEmpty()) {
            throw new BadInputException("--within " + within + ": expected a method such as Class.name");
        }
        return new Counting(Encoding.named(encoding), region, byOpcode, sequences == null ? 0 : sequences);
    }
}
