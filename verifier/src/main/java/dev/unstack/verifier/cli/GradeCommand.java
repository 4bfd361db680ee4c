package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.grade.Assignment;
import dev.unstack.verifier.grade.Grade;
import dev.unstack.verifier.grade.Stage;
import dev.unstack.verifier.report.GradeReport;
import dev.unstack.verifier.run.TranslationSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "grade", description = "Mark students' plug-ins: whether each is correct, and what it saves.")
@SuppressWarnings("NullAway.Init") // picocli sets the required options
final class GradeCommand extends UnstackCommand {
    @Parameters(paramLabel = "SUBMISSION", arity = "1..*", description = "Plug-in jars, or folders of classes.")
    private List<Path> submissions;

    @Option(
            names = "--score",
            required = true,
            paramLabel = "PROGRAM",
            order = 1,
            description = "The program on which savings are counted.")
    private Path scored;

    @Option(
            names = "--goal",
            required = true,
            paramLabel = "PERCENT",
            order = 2,
            description = "The saving that gets full marks.")
    private double goal;

    @Option(
            names = "--stage",
            paramLabel = "STAGE",
            order = 3,
            description = "What is marked: ${COMPLETION-CANDIDATES}. Default: passes; all, or those of --passes.")
    private Stage stage = Stage.PASSES;

    @Option(
            names = "--check",
            paramLabel = "PATH",
            order = 4,
            description = "Another program that must not change, or a folder of them. May be repeated.")
    private List<Path> checked = new ArrayList<>();

    @Option(
            names = "--generated",
            paramLabel = "N",
            order = 5,
            description = "Generated programs that must not change. Default: ${DEFAULT-VALUE}.")
    private int generated = Assignment.DEFAULT_GENERATED;

    @Option(
            names = "--registers",
            paramLabel = "K",
            order = 6,
            description = "The registers that an allocator has. Default: ${DEFAULT-VALUE}.")
    private int registers = Assignment.DEFAULT_REGISTERS;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 7,
            description = "The time that a submission may spend on one method. Default: ${DEFAULT-VALUE}.")
    private double seconds = Assignment.DEFAULT_SECONDS;

    @Option(
            names = "--memory",
            paramLabel = "MIB",
            order = 8,
            description = "The heap of each submission's JVM. Default: ${DEFAULT-VALUE}.")
    private int megabytes = Assignment.DEFAULT_MEGABYTES;

    @Option(names = "--json", paramLabel = "FILE", order = 9, description = "Write the marks and evidence as JSON.")
    private @Nullable Path json;

    @Option(names = "--csv", paramLabel = "FILE", order = 10, description = "Write the marks as CSV.")
    private @Nullable Path csv;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 11,
            description = "Write each student's marks and evidence to a file here, and print only the table.")
    private @Nullable Path folder;

    @Override
    boolean takesProgram() {
        return false;
    }

    @Override
    int execute() throws IOException {
        Assignment assignment = assignment();
        List<Path> feedback = prepareReports();
        List<Grade> grades;
        try (Interruption interruption = Interruption.ofThisThread();
                Progress progress = new Progress(streams())) {
            AtomicInteger marked = new AtomicInteger();
            progress.show("marking");
            grades = assignment.grade(
                    submissions, () -> progress.show(marked.incrementAndGet(), submissions.size(), "submissions"));
            interruption.requireNone();
        }
        GradeReport report = new GradeReport(submissions, grades);
        report.printTable(out());
        if (folder == null) {
            report.printEvidence(out());
        }
        for (int i = 0; i < feedback.size(); i++) {
            OutputFile.write(feedback.get(i), report.feedback(i));
        }
        if (json != null) {
            OutputFile.writeJson(json, report.json());
        }
        if (csv != null) {
            OutputFile.write(csv, report.csv());
        }
        return ExitStatus.DONE;
    }

    private Assignment assignment() {
        TranslationSettings translation = translation();
        if (!translation.plugins().isEmpty() || translation.level() != Level.O1) {
            throw new BadInputException("grade takes no --plugin or level: a submission runs alone, on top of -O1");
        }
        List<String> passes = Objects.requireNonNullElse(translation.passes(), List.of());
        if (!passes.isEmpty() && stage != Stage.PASSES) {
            throw new BadInputException("--passes does not go with --stage " + stage);
        }
        return Assignment.of(stage, scored, goal)
                .withPrograms(checked.toArray(Path[]::new))
                .withPasses(passes.toArray(String[]::new))
                .withGenerated(generated)
                .withRegisters(registers)
                .withLimits(Duration.ofMillis((long) (Math.min(seconds, Integer.MAX_VALUE) * 1000)), megabytes);
    }

    /** Refuses now what could not be written later, and returns the students' files. */
    private List<Path> prepareReports() throws IOException {
        List<Path> feedback = new ArrayList<>();
        if (folder != null) {
            Files.createDirectories(folder);
            for (String name : distinctNames()) {
                feedback.add(folder.resolve(name + ".txt"));
            }
        }
        List<@Nullable Path> reports = new ArrayList<>(feedback);
        reports.add(json);
        reports.add(csv);
        List<Path> inputs = new ArrayList<>(submissions);
        inputs.add(scored);
        inputs.addAll(checked);
        checkReports(inputs, reports.toArray(new Path[0]));
        return feedback;
    }

    /** Each path from where they first differ, since every student's jar may be called {@code course.jar}. */
    private List<String> distinctNames() {
        List<Path> paths = submissions.stream()
                .map(submission -> submission.toAbsolutePath().normalize())
                .toList();
        Path common = paths.get(0).getParent();
        for (Path path : paths) {
            while (common != null && (!path.startsWith(common) || path.equals(common))) {
                common = common.getParent();
            }
        }
        List<String> names = new ArrayList<>();
        for (Path path : paths) {
            String rest = (common == null ? path : common.relativize(path)).toString();
            names.add(rest.replaceFirst("\\.jar$", "").replaceAll("[/\\\\:]", "-"));
        }
        return names;
    }
}
