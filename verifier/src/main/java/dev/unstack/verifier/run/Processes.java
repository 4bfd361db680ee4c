package dev.unstack.verifier.run;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.run.agent.Agent;
import dev.unstack.verifier.run.conditions.Conditions;
import dev.unstack.verifier.run.files.View;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The child processes of one command, and what they share: an input, plug-ins and a scratch folder. */
public final class Processes implements AutoCloseable {
    /** The bytes that a run may print, so that an endless program comes to an end. */
    private static final long MAX_OUTPUT = 1L << 30;

    private static final Duration TIME_TO_START = Duration.ofMinutes(1);

    final ScratchFolder folder = new ScratchFolder();
    final List<String> ignored;
    final Messages messages;
    final SharedInput input;
    final Workers workers;
    private final Views views = new Views(folder.path());
    private final ChunkStore chunks = new ChunkStore(folder);
    private final AtomicBoolean hasPrompter = new AtomicBoolean();
    private @Nullable Agent agent;

    /**
     * Prepares to start processes.
     *
     * @param plugins where the children find the passes that are not our own
     * @param ignored regular expressions for what is blanked in their output
     */
    public Processes(StandardInput input, List<Path> plugins, List<String> ignored) throws IOException {
        this.input = new SharedInput(input, folder);
        this.ignored = List.copyOf(ignored);
        this.messages = new Messages(plugins);
        this.workers = new Workers(messages);
    }

    /** Runs a program in a fresh JVM each time, and in a view of the files whose changes are dropped. */
    public Forked runnerOf(Program program) {
        return new Forked(this, program, Conditions.NATURAL, false, views.isolation());
    }

    /** Runs a generated program, or what a tool has made of one, in JVMs that stay up for many programs. */
    public Runner quickRunnerOf(Program program) {
        Forked runner = runnerOf(program).reusingJvms();
        return (contender, limits) ->
                contender instanceof HostJvm jvm ? runner.inReusedJvm(jvm, limits) : runner.run(contender, limits);
    }

    public Views views() {
        return views;
    }

    /** Calls a method that takes no arguments, on real JVMs that stay up for many programs. */
    public Runner callerOf(ClassFiles classes, MethodId method) {
        return (jvm, limits) -> workers.run(
                Worker.commandOn((HostJvm) jvm), Worker.Request.toCall(classes, method), Worker.Run.onHost(limits));
    }

    synchronized Agent agent() throws IOException {
        if (agent == null) {
            agent = Agent.in(folder.path());
        }
        return agent;
    }

    /** The file that holds all the input that any run has been offered. */
    public Path input() {
        return input.recording();
    }

    /**
     * Makes sure that a JVM starts, so that a mistyped option is not taken for a difference.
     *
     * @throws BadInputException if it does not
     */
    public void requireStarts(HostJvm jvm) {
        String complaint;
        try {
            Outcome outcome = views.isolation().run(jvm, List.of(), view -> {
                List<String> command = new ArrayList<>(List.of(jvm.java().toString()));
                command.addAll(
                        view == null ? jvm.options() : agent().options(List.of(view.request()), jvm.options(), false));
                command.add("-version");
                return launch(command, List.of(), TIME_TO_START, false, view);
            });
            if (outcome.exitStatus() == 0) {
                return;
            }
            complaint = (outcome.output().text() + outcome.errors().text()).strip();
            if (complaint.contains("UnsupportedClassVersionError") && complaint.contains("Premain")) {
                complaint = "it must be of version 17 or later, to have a private view of the files";
            }
        } catch (UncheckedIOException e) {
            complaint = String.valueOf(Objects.requireNonNull(e.getCause()).getMessage());
        }
        throw new BadInputException(String.join(" ", jvm.command(List.of())) + " does not start: " + complaint);
    }

    /**
     * Runs a command to its end or to a limit.
     *
     * @param mayPrompt whether it says when it reads its input; the first such run is shown to a person who types that
     * @param view the one that it runs in; the time for which it waits there for its turn is not counted
     */
    Outcome launch(List<String> command, List<String> blanked, Duration time, boolean mayPrompt, @Nullable View view)
            throws IOException {
        long start = System.nanoTime();
        boolean prompts = mayPrompt && !hasPrompter.getAndSet(true);
        try (ProcessTree process = input.start(new ProcessBuilder(command))) {
            Pump output = new Pump(process.root().getInputStream(), new Capture("output", chunks), blanked);
            Pump errors = new Pump(process.root().getErrorStream(), new Capture("errors", chunks), blanked);
            Outcome outcome = null;
            while (outcome == null) {
                PrintStream person = prompts ? input.prompter() : null;
                long before = System.nanoTime();
                if (process.awaitBriefly()) {
                    outcome = Outcome.exited(process.root().exitValue());
                } else if (view != null && view.isWaitingForItsTurn()) {
                    start += System.nanoTime() - before;
                } else if (System.nanoTime() - start > time.toNanos()) {
                    outcome = Outcome.outOfTime(time);
                } else if (output.size() + errors.size() > MAX_OUTPUT) {
                    outcome = Outcome.of(
                            Ending.UNSUPPORTED, "the program printed more than " + (MAX_OUTPUT >> 20) + " MiB");
                } else if (person != null) {
                    output.showOn(person);
                    errors.showOn(person);
                }
                if (view == null || view.hasEscaped()) {
                    process.noteDescendants();
                }
            }
            process.kill();
            input.requireWhole();
            return outcome.printing(output.finish(), errors.finish())
                    .taking(Duration.ofNanos(System.nanoTime() - start));
        } catch (InterruptedException e) {
            throw Deadline.cancelled();
        }
    }

    @Override
    public void close() throws IOException {
        workers.close();
        input.close();
        folder.close();
    }
}
