package dev.unstack.verifier.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.EngineJvm;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.ScratchFolder;
import dev.unstack.verifier.run.StandardInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Starts a {@link Marker} for each submission, and reads its answer. The runner treats it as any program that nobody
 * trusts: what it does to files stays in a view of its own, and it starts no process and opens no connection.
 */
final class Marking implements AutoCloseable {
    /** A marker keeps its own time. This is for one that can no longer do even that. */
    private static final Duration LAST_RESORT = Duration.ofHours(2);

    private final Rules rules;
    private final ScratchFolder scratch = new ScratchFolder();
    private final Processes processes = new Processes(StandardInput.empty(), List.of(), List.of());
    private final Gson gson = new Gson();

    Marking(Rules rules) throws IOException {
        this.rules = rules;
    }

    /** The written programs, each once, with the scored one first. */
    List<Exercise> compile(Path scored, List<Path> checked) throws IOException {
        Map<Path, Path> sources = new LinkedHashMap<>();
        sources.put(scored.toAbsolutePath().normalize(), scored);
        for (Path entry : checked) {
            for (Path source : Files.isDirectory(entry) ? filesLike(scored, entry) : List.of(entry)) {
                sources.putIfAbsent(source.toAbsolutePath().normalize(), source);
            }
        }
        List<Exercise> exercises = new ArrayList<>();
        for (Path source : sources.values()) {
            exercises.add(
                    Exercise.compile(source, rules.stage(), scratch.path().resolve("program" + exercises.size())));
        }
        return exercises;
    }

    private static List<Path> filesLike(Path example, Path folder) throws IOException {
        String extension = "." + PathUtils.getExtension(example);
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(file -> file.toString().endsWith(extension))
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new BadInputException(folder + ": holds no " + extension + " file");
            }
            return files;
        }
    }

    Grade mark(Path submission, List<Exercise> exercises) {
        try {
            Path request = Files.createTempFile(scratch.path(), "request", ".json");
            String path = submission.toAbsolutePath().toString();
            Files.writeString(request, gson.toJson(new Marker.Request(rules, exercises, path)), UTF_8);
            Program marker = Program.of(
                    ClassPath.expand(EngineJvm.engineClassPath()), Marker.class.getName(), request.toString());
            HostJvm jvm = new HostJvm(HostJvm.current().java(), EngineJvm.options(jvmOptions()));
            return gradeIn(processes
                    .runnerOf(marker)
                    .isolatedBy(processes.views().isolation().confining())
                    .run(jvm, Limits.NONE.withTime(LAST_RESORT)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As for a campaign, but identity hashes count up, so that a hash table has one order on every run. */
    private List<String> jvmOptions() {
        return List.of(
                "-Xmx" + rules.megabytes() + "m",
                "-XX:TieredStopAtLevel=1",
                "-XX:NewRatio=2",
                "-XX:SoftRefLRUPolicyMSPerMB=50",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3");
    }

    /** A marker answers as soon as it knows the marks, and again when it has the evidence. */
    private Grade gradeIn(Outcome outcome) {
        List<Marker.Answer> answers = outcome.output()
                .text()
                .lines()
                .filter(line -> line.startsWith(Marker.MARK))
                .map(line -> gson.fromJson(line.substring(Marker.MARK.length()), Marker.Answer.class))
                .toList();
        if (outcome.ending() != Ending.EXITED) {
            return Grade.wrong(
                    outcome.ending() == Ending.UNSUPPORTED ? outcome.detail() : "it " + outcome.summary(), List.of());
        } else if (answers.isEmpty()) {
            throw new BadInputException("the JVM that marks a submission does not start: "
                    + (outcome.output().text() + outcome.errors().text()).strip());
        }
        Marker.Answer last = answers.get(answers.size() - 1);
        if (last.objection() != null) {
            throw new BadInputException(last.objection());
        }
        return last.grade() != null
                ? last.grade()
                : Grade.wrong("it ends the process, with status " + outcome.exitStatus(), List.of());
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            processes.close();
        }
    }
}
