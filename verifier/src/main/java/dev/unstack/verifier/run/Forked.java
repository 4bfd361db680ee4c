package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.verifier.run.agent.Preparation;
import dev.unstack.verifier.run.conditions.Conditions;
import dev.unstack.verifier.run.files.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program in other processes.
 *
 * @param reusesJvms whether our engines' runs share a JVM that stays up, which suits thousands of short runs
 */
public record Forked(
        Processes processes, Program program, Conditions conditions, boolean reusesJvms, Isolation isolation)
        implements Runner {
    /** A tool may have made a program that fills the heap. */
    private static final String HEAP_FOR_SMALL_PROGRAMS = "-Xmx512m";

    public Forked reusingJvms() {
        return new Forked(processes, program, conditions, true, isolation);
    }

    public Forked isolatedBy(Isolation other) {
        return new Forked(processes, program, conditions, reusesJvms, other);
    }

    @Override
    public Optional<Runner> under(Conditions others) {
        return Optional.of(new Forked(
                processes, program, others, reusesJvms, isolation.keeping(isolation.keeps() && others.isNatural())));
    }

    /**
     * One more than the cores, as a JVM that starts or ends leaves its core idle. Runs that share the real files, a
     * port or another program's state take turns.
     */
    @Override
    public int lanes() {
        Views views = isolation.views();
        return reusesJvms || views == null || !views.escapes().isEmpty()
                ? 1
                : Runtime.getRuntime().availableProcessors() + 1;
    }

    @Override
    public Outcome run(Contender contender, Limits limits) {
        try {
            if (reusesJvms && contender instanceof OwnEngine engine) {
                return processes.workers.run(workerCommand(engine), request(), new Worker.Run(engine, false, limits));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return isolation.run(contender, ignored(), view -> inFreshJvm(contender, view, limits));
    }

    /** A run in a real JVM that stays up, which suits a program that starts no thread and does not exit. */
    Outcome inReusedJvm(HostJvm jvm, Limits limits) {
        try {
            List<String> options = new ArrayList<>(List.of(HEAP_FOR_SMALL_PROGRAMS));
            options.addAll(jvm.options());
            List<String> command = EngineJvm.command(options, EngineJvm.engineClassPath(), Worker.class);
            command.set(0, jvm.java().toString());
            command.addAll(ChildArguments.of(processes.messages, List.of()));
            return processes.workers.run(command, request(), Worker.Run.onHost(limits));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Outcome inFreshJvm(Contender contender, @Nullable View view, Limits limits) throws IOException {
        Path notes = processes.folder.next("notes");
        List<Preparation.Request> preparations = new ArrayList<>(conditions.preparations(notes));
        if (view != null) {
            preparations.add(view.request());
        }
        Outcome outcome = contender instanceof OwnEngine engine
                ? onEngine(engine, preparations, view, limits)
                : processes.launch(command((HostJvm) contender, preparations), ignored(), limits.time(), false, view);
        return outcome.noticing(Conditions.noticed(notes));
    }

    private Outcome onEngine(
            OwnEngine engine, List<Preparation.Request> preparations, @Nullable View view, Limits limits)
            throws IOException {
        Path request = processes.folder.next("request");
        Path report = processes.folder.next("report");
        String json = processes.messages.toJson(
                new EngineProcess.Request(conditioned(program), engine, limits, report, processes.input.request()));
        processes.folder.write(request, json.getBytes(UTF_8));
        List<String> command = command(engine, EngineProcess.class, preparations);
        command.add(request.toString());
        Outcome outside = processes.launch(command, ignored(), limits.time(), true, view);
        if (outside.ending() != Ending.EXITED) {
            return outside;
        } else if (!Files.exists(report)) {
            processes.folder.requireSpace();
            return outside;
        }
        Outcome inside = processes.messages.fromJson(Files.readString(report), Outcome.class);
        Files.delete(report);
        return inside.isComplete()
                ? outside.measuring(inside.measurement(), inside.code())
                : inside.printing(outside.output(), outside.errors()).taking(outside.time());
    }

    @Override
    public <R> Optional<R> perform(Job<R> job, Duration time) {
        try {
            return processes.workers.performAlone(workerCommand(job.engine()), request(), job, time);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM's own options follow the program's, so that they override them. */
    private List<String> command(HostJvm jvm, List<Preparation.Request> preparations) throws IOException {
        Program whole = conditioned(program.withJavaOptions(jvm.options()));
        List<String> words = whole.javaWords();
        List<String> command = new ArrayList<>(List.of(jvm.java().toString()));
        if (!preparations.isEmpty()) {
            int options = Collections.indexOfSubList(words, whole.javaOptions())
                    + whole.javaOptions().size();
            command.addAll(
                    processes.agent().options(preparations, words.subList(0, options), whole.mainModule() != null));
            words = words.subList(options, words.size());
        }
        command.addAll(words);
        return command;
    }

    private List<String> command(OwnEngine engine, Class<?> mainClass, List<Preparation.Request> preparations)
            throws IOException {
        List<String> options =
                new ArrayList<>(engine.compiles() ? EngineJvm.mixedOptions() : EngineJvm.interpreterOptions());
        options.addAll(conditioned(program).hostOptions());
        List<String> command = EngineJvm.command(options, EngineJvm.engineClassPath(), mainClass);
        command.addAll(ChildArguments.of(processes.messages, preparations));
        return command;
    }

    /** Workers with one command are interchangeable, so they share their notes, which nobody reads. */
    private List<String> workerCommand(OwnEngine engine) throws IOException {
        return command(
                engine,
                Worker.class,
                conditions.preparations(processes.folder.path().resolve("notes")));
    }

    private Worker.Request request() {
        return Worker.Request.toRun(conditioned(program), processes.input(), ignored(), isolation);
    }

    private Program conditioned(Program given) {
        return given.withJavaOptions(conditions.jvmOptions(given.javaOptions()));
    }

    private List<String> ignored() {
        return Stream.concat(
                        processes.ignored.stream(),
                        conditions.ignored().stream().map(Pattern::pattern))
                .toList();
    }
}
