package dev.unstack.verifier.tool;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.ScratchFolder;
import dev.unstack.verifier.run.conditions.Conditions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** One run of a tool, and the folder that holds its input and output until this is closed. */
public final class ToolRun implements AutoCloseable {
    /** The longest that a tool may take on a program that does nothing, unless the user says otherwise. */
    private static final Duration TIME_TO_START = Duration.ofMinutes(2);

    private final ScratchFolder scratch;
    private final Path in;
    private final Path out;
    private final Outcome outcome;
    private final Liberties liberties;
    private final Set<String> written = new HashSet<>();
    private final @Nullable Outcome failure;

    /** Folders that the tool does not get, and that stay on the class path behind its output. */
    private final List<Path> surroundings;

    private ToolRun(ScratchFolder scratch, Tool tool, IOConsumer<Path> packing, List<Path> surroundings, Duration time)
            throws IOException {
        this.scratch = scratch;
        this.surroundings = surroundings;
        in = scratch.path().resolve("in.jar");
        // Many tools choose by the name what to write. A folder of this name does as well on a class path.
        out = scratch.path().resolve("out.jar");
        liberties = new Liberties(List.of(in), List.of(out));
        packing.accept(in);
        // A tool may change or move its input.
        Path copy = Files.copy(
                in, Files.createDirectory(scratch.path().resolve("input")).resolve("in.jar"));
        outcome = tool.apply(copy, out, time);
        failure = outcome.exitStatus() == 0 ? readOutput() : ToolFailure.of(outcome);
    }

    private static ToolRun start(Tool tool, IOConsumer<Path> packing, List<Path> surroundings, Duration time)
            throws IOException {
        ScratchFolder scratch = new ScratchFolder();
        try {
            return new ToolRun(scratch, tool, packing, surroundings, time);
        } catch (IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** Runs a tool on a jar of these files. */
    static ToolRun on(Map<String, byte[]> files, Tool tool, Duration time) throws IOException {
        return start(tool, jar -> Jars.write(files, jar), List.of(), time);
    }

    /**
     * Runs a tool on one jar that holds a program's class path, but for the folders around a source file.
     *
     * @param time the tool's limit, or null for an hour
     * @throws BadInputException if the tool fails on any program
     */
    public static ToolRun onProgram(Program program, Tool tool, @Nullable Duration time) throws IOException {
        ToolRun run = start(
                tool,
                jar -> Jars.merge(program.ownCodePath(), jar),
                program.surroundings(),
                Objects.requireNonNullElse(time, Duration.ofHours(1)));
        try {
            if (run.failureOn(program.mainClass()) != null) {
                requireWorks(tool, program.mainClass(), time);
            }
            return run;
        } catch (IOException | RuntimeException e) {
            run.close();
            throw e;
        }
    }

    /**
     * Returns the time that a tool takes on a program that does nothing.
     *
     * @throws BadInputException if it fails even on that
     */
    static Duration requireWorks(Tool tool, String mainClass, @Nullable Duration time) throws IOException {
        Map<String, byte[]> files = Jars.filesOf(Subject.trivial(mainClass).classes());
        try (ToolRun run = on(files, tool, Objects.requireNonNullElse(time, TIME_TO_START))) {
            Outcome failure = run.failureOn(mainClass);
            if (failure != null) {
                String printed = failure.errors().text();
                throw new BadInputException("the tool " + failure.summary() + ", even on an empty " + mainClass
                        + (printed.isEmpty() ? ". It prints nothing." : ". It prints:\n" + printed));
            }
            return run.time();
        }
    }

    private @Nullable Outcome readOutput() {
        if (!Files.exists(out)) {
            return ToolFailure.because("nothing written", outcome);
        }
        try {
            written.addAll(ClassPath.classNamesIn(out));
            return null;
        } catch (BadInputException | UncheckedIOException unreadable) {
            return ToolFailure.because("an output that is neither a jar nor a folder", outcome);
        }
    }

    Duration time() {
        return outcome.time();
    }

    /** How the tool failed as a whole, or null if it did not. */
    @Nullable
    Outcome failure() {
        return failure;
    }

    /** How it failed on the program with this main class, or null if it has written that class. */
    private @Nullable Outcome failureOn(String mainClass) {
        return failure != null || written.contains(mainClass.replace('.', '/'))
                ? failure
                : ToolFailure.because("an output that lacks the main class", outcome);
    }

    /** One of the programs, before and after. Where the tool failed, that is the outcome of every run after it. */
    public Versions versionsOf(String mainClass, Launcher launcher) {
        return versionsOf(mainClass, launcher.runnerOf(List.of(in), mainClass), launcher);
    }

    /** The same, for a first version that runs from where the user keeps it. */
    public Versions versionsOf(String mainClass, Runner before, Launcher launcher) {
        Outcome failed = failureOn(mainClass);
        List<Path> after = new ArrayList<>(List.of(out));
        after.addAll(surroundings);
        return failed == null
                ? new Versions(before, launcher.runnerOf(after, mainClass), List.of(in), List.of(out), liberties)
                : new Versions(before, new Failed(failed), List.of(in), List.of(), liberties);
    }

    private record Failed(Outcome failure) implements Runner {
        @Override
        public Outcome run(Contender contender, Limits limits) {
            return failure;
        }

        @Override
        public Optional<Runner> under(Conditions conditions) {
            return Optional.of(this);
        }
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
