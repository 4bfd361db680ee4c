package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.run.files.View;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The main class of a child process that does one {@link Job} after another. It reads each from standard input, and
 * answers with a line on standard error, which is marked so that it can be told from the JVM's own warnings.
 */
final class Worker {
    static final String MARK = "unstack-result ";

    /** Comes before the reason why a job could not be done, such as a full disk. That is not the engine's fault. */
    static final String FAILURE_MARK = "unstack-failure ";

    /**
     * The program that a job is about: one on disk, or a generated method, whose classes travel along.
     *
     * @param scratch the folder for the views of its runs, or null if they use the real files
     */
    record Request(
            @Nullable Program program,
            @Nullable Path input,
            List<String> ignored,
            Map<String, byte[]> classes,
            @Nullable MethodId method,
            @Nullable Path scratch,
            boolean confined) {
        static Request toRun(Program program, Path input, List<String> ignored, Isolation isolation) {
            Views views = isolation.views();
            return new Request(
                    program,
                    input,
                    ignored,
                    Map.of(),
                    null,
                    views == null ? null : views.scratch(),
                    isolation.confines());
        }

        static Request toCall(ClassFiles classes, MethodId method) {
            return new Request(
                    null,
                    null,
                    List.of(),
                    classes.names().stream().collect(Collectors.toMap(name -> name, classes::get)),
                    method,
                    null,
                    false);
        }
    }

    /** One run, on the engine or else on the worker's own JVM. */
    record Run(OwnEngine engine, boolean isOnHost, Limits limits) implements Job<Outcome> {
        static Run onHost(Limits limits) {
            return new Run(OwnEngine.STACK, true, limits);
        }

        @Override
        public Outcome perform(InProcess runner) {
            return runner.run(isOnHost ? HostJvm.current() : engine, limits);
        }

        @Override
        public Class<Outcome> resultType() {
            return Outcome.class;
        }
    }

    private @Nullable Views views;

    private Worker() {}

    static List<String> commandOn(HostJvm jvm) {
        return jvm.command(List.of("-cp", EngineJvm.engineClassPath(), Worker.class.getName(), "", "0"));
    }

    /** Takes {@link ChildArguments}. Each job is three lines: the request, the job's class and the job. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Messages messages = ChildArguments.follow(arguments);
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Worker worker = new Worker();
        for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
            Request request = messages.fromJson(line, Request.class);
            Class<?> type = Class.forName(jobs.readLine());
            Job<?> job = (Job<?>) messages.fromJson(jobs.readLine(), type);
            try {
                replies.println(MARK + messages.toJson(worker.perform(job, request)));
            } catch (UncheckedIOException e) {
                replies.println(
                        FAILURE_MARK + Objects.requireNonNull(e.getCause()).getMessage());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private <R> R perform(Job<R> job, Request request) throws IOException {
        Program program = request.program();
        if (program == null) {
            Entry call = new Entry.Call(Objects.requireNonNull(request.method()), List.of());
            return job.perform(InProcess.of(new ClassFiles(request.classes()), call));
        }
        try (ClassPath classes = program.openClasses()) {
            return job.perform(new InProcess(
                    classes,
                    new Entry.Main(program.mainClass(), program.arguments()),
                    program,
                    () -> open(Objects.requireNonNull(request.input())),
                    request.ignored(),
                    Probe.NONE,
                    null,
                    true,
                    isolationFor(request),
                    false));
        }
    }

    /** A thread that a run leaves behind, or one of the JDK's own, must not reach the real files either. */
    private Isolation isolationFor(Request request) throws IOException {
        if (request.scratch() == null) {
            return Isolation.NONE;
        } else if (views == null) {
            views = new Views(request.scratch());
            View.sealProcess(request.scratch());
            View.Visit unused = View.stepOutside();
        }
        return request.confined() ? views.isolation().confining() : views.isolation();
    }

    private static InputStream open(Path input) {
        try {
            return new BufferedInputStream(new FileInputStream(input.toFile()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
