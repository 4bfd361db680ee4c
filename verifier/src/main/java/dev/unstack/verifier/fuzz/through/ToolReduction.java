package dev.unstack.verifier.fuzz.through;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.fuzz.Reduction;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.fuzz.Workbench;
import dev.unstack.verifier.run.Forked;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.tool.Batches;
import dev.unstack.verifier.tool.Jars;
import dev.unstack.verifier.tool.Subject;
import dev.unstack.verifier.tool.Tool;
import dev.unstack.verifier.tool.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Shrinks a user's own program that a tool gets wrong: first its resources, and then its classes. */
public final class ToolReduction implements Reduction {
    private final Program program;
    private final Processes processes;
    private final boolean isConfined;
    private final Workbench workbench;
    private final Bench bench;
    private volatile BooleanSupplier mustStop = () -> false;

    /** Whether the classes that go through the tool are still the user's own. */
    private volatile boolean isUnchanged = true;

    /**
     * Reads the program, and tries the tool.
     *
     * @param isConfined whether a version that nobody wrote is refused child processes, connections and native code
     * @param time the tool's limit, or null for the usual one
     * @throws BadInputException if the tool fails on any program
     */
    public ToolReduction(
            Program program,
            ComparisonOptions options,
            Processes processes,
            boolean isConfined,
            Tool tool,
            @Nullable Duration time)
            throws IOException {
        this.program = program;
        this.processes = processes;
        this.isConfined = isConfined;
        bench = new Bench(
                new Batches(tool, program.mainClass(), time, () -> mustStop.getAsBoolean()),
                (classPath, mainClass) -> runnerOf(classPath, mainClass).reusingJvms(),
                this::runnerOf,
                options.soleContender(),
                options.limits(),
                false);
        workbench = new Workbench(program.ownCodePath());
    }

    private Forked runnerOf(List<Path> code, String mainClass) {
        List<Path> classPath =
                Stream.concat(code.stream(), program.surroundings().stream()).toList();
        Program version = Program.of(classPath, mainClass, program.arguments().toArray(String[]::new));
        Forked runner = processes.runnerOf(
                version.withJavaOptions(program.withClassPath(classPath).javaOptions()));
        return isConfined && !isUnchanged ? runner.isolatedBy(runner.isolation().confining()) : runner;
    }

    @Override
    public @Nullable Reproducer run(BooleanSupplier isOver, Consumer<ClassFiles> watcher) throws IOException {
        mustStop = isOver;
        workbench.layOutResources();
        Specimen specimen = new Specimen(
                workbench.classes(),
                program.mainClass(),
                classes -> bench.quick().runnerOf(List.of(workbench.layOut(classes)), program.mainClass()),
                method -> true);
        Subject whole = new Subject(specimen.classes(), program.mainClass());
        Case given = alone(
                        whole,
                        versions -> Optional.ofNullable(bench.judge(versions).differingPair())
                                .map(pair -> Case.of(
                                        specimen, versions, pair, bench.limits().ampleAfter(pair.expected()), true)))
                .orElse(null);
        if (given == null) {
            return null;
        }
        isUnchanged = false;
        workbench.dropResources(() ->
                !mustStop.getAsBoolean() && alone(whole, versions -> given.isShownBy(versions, given.limits())));
        packResources();

        ToolShrinker shrinker = new ToolShrinker(bench, mustStop, watcher);
        ToolShrinker.Shrinking shrinking = shrinker.start(given, Integer.MAX_VALUE);
        if (showsInAnotherPackage(whole, given)) {
            shrinker.shrinkInBatches(List.of(shrinking));
        } else {
            shrinker.shrinkAlone(shrinking);
        }
        isUnchanged = shrinking.history().size() == 1;
        return bench.confirm(given, shrinking.history(), fault -> true)
                .map(Bench.Confirmed::reproducer)
                .orElse(null);
    }

    /** The command may name the main class, and the program may find its classes or resources by name. */
    private boolean showsInAnotherPackage(Subject whole, Case given) {
        AtomicBoolean shows = new AtomicBoolean();
        bench.batches().visit(List.of(whole), bench.quick(), (index, versions) -> {
            shows.set(given.isShownBy(versions, given.limits()));
            return true;
        });
        return shows.get();
    }

    private <R> R alone(Subject subject, Function<Versions, R> look) {
        packResources();
        return bench.batches().alone(subject, bench.plain(), look);
    }

    private void packResources() {
        Map<String, byte[]> files = new HashMap<>();
        resources().forEach((name, file) -> files.put(name, Uncheck.apply(Files::readAllBytes, file)));
        bench.batches().setResources(files);
    }

    @Override
    public Map<String, Path> resources() {
        Map<String, Path> needed = workbench.resources();
        needed.keySet().removeIf(Jars::describesJar);
        return needed;
    }

    @Override
    public void close() throws IOException {
        workbench.close();
    }
}
