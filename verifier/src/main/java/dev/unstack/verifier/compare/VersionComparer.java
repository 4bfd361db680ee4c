package dev.unstack.verifier.compare;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.run.Transformed;
import dev.unstack.verifier.tool.Launcher;
import dev.unstack.verifier.tool.Liberties;
import dev.unstack.verifier.tool.Tool;
import dev.unstack.verifier.tool.ToolRun;
import dev.unstack.verifier.tool.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has a program judged against another version of itself: one that is given, or one that a tool makes. */
public final class VersionComparer {
    private final Program program;
    private final ComparisonOptions options;
    private final StandardInput input;
    private final Consumer<String> progress;

    /** The progress is told of each stage as it starts. */
    public VersionComparer(Program program, ComparisonOptions options, StandardInput input, Consumer<String> progress) {
        this.program = program;
        this.options = options;
        this.input = input;
        this.progress = progress;
    }

    /**
     * Compares the program with the same main class on another class path.
     *
     * @throws BadInputException if that has no such class
     */
    public ComparedProgram against(String classPath) throws IOException {
        List<Path> other = ClassPath.expand(classPath);
        try (ClassPath classes = ClassPath.of(other)) {
            if (classes.read(program.mainClass().replace('.', '/')) == null) {
                throw new BadInputException("--against " + classPath + ": there is no class " + program.mainClass());
            }
        }
        Liberties liberties = new Liberties(program.codePath(), other);
        return compare(
                "on " + classPath,
                (before, launcher) -> new Versions(
                        before, launcher.runnerOf(other, program.mainClass()), program.codePath(), other, liberties));
    }

    /**
     * Compares the program with what a tool makes of it.
     *
     * @param time the tool's limit, or null for the usual one
     * @throws BadInputException if the tool fails on any program
     */
    public ComparedProgram through(Tool tool, @Nullable Duration time) throws IOException {
        progress.accept("running the tool");
        try (ToolRun run = ToolRun.onProgram(program, tool, time)) {
            return compare(
                    Transformed.BY_TOOL, (before, launcher) -> run.versionsOf(program.mainClass(), before, launcher));
        }
    }

    private ComparedProgram compare(String version, BiFunction<Runner, Launcher, Versions> pairing) throws IOException {
        Contender base = options.soleContender();
        List<Contender> contenders = List.of(base, new Transformed(base, version));
        return Comparer.compare(
                program,
                options,
                input,
                progress,
                contenders,
                before -> pairing.apply(
                        before,
                        (classPath, mainClass) -> before.processes().runnerOf(program.withClassPath(classPath))));
    }
}
