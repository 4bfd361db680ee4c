package dev.unstack.verifier.junit;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Listing;
import dev.unstack.verifier.fuzz.Plan;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.fuzz.through.Bench;
import dev.unstack.verifier.fuzz.through.Case;
import dev.unstack.verifier.fuzz.through.ToolShrinker;
import dev.unstack.verifier.fuzz.through.ToolTriage;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.tool.Batches;
import dev.unstack.verifier.tool.Launcher;
import dev.unstack.verifier.tool.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.opentest4j.AssertionFailedError;

/**
 * Asserts that a function from class bytes to class bytes leaves what generated programs do as it was.
 *
 * <p>The function and the programs run in this process. The function must keep the names of classes and of their
 * public members, and its output may call the test's own classes. While it runs, the thread's context class loader sees
 * the program's classes. A fault fails the test with a shrunk program, before and after, and the first divergence.
 * Instances are immutable, and threads may share them.
 */
public final class Transformer {
    private static final int PROGRAMS = 200;
    private static final int PROGRAMS_IN_A_BATCH = 25;
    private static final int MOST_ROUNDS = 100;

    /** A transformer may add much code. A program that takes more than this is taken to be endless. */
    private static final Limits LIMITS = new Limits(Campaign.DEFAULT_LIMITS.steps() * 100, Duration.ofMinutes(1));

    private final UnaryOperator<byte[]> function;
    private final GeneratorOptions options;

    private Transformer(UnaryOperator<byte[]> function, GeneratorOptions options) {
        this.function = function;
        this.options = options;
    }

    /** {@return a transformer to be tested} The function may return null to leave a class as it is. */
    public static Transformer of(UnaryOperator<byte[]> function) {
        return new Transformer(function, GeneratorOptions.DEFAULT);
    }

    /** {@return this transformer, to be tested on programs with other options} Their package is not kept. */
    public Transformer withPrograms(GeneratorOptions other) {
        return new Transformer(function, other);
    }

    /** Asserts that 200 programs, the same in every run, do after the transformer what they did before. */
    public void assertKeepsBehaviour() {
        assertKeepsBehaviour(1, PROGRAMS);
    }

    /** Asserts the same of the first programs of the campaign that has this seed. */
    public void assertKeepsBehaviour(long seed, int count) {
        if (count < 1) {
            throw new IllegalArgumentException("expected at least one program, not " + count);
        }
        Bench bench = bench();
        Plan plan = new Plan(seed, count, Duration.ZERO, Shard.ALL);
        GeneratorOptions suitable = ToolTriage.forTools(options);
        for (int first = 0; first < count; first += PROGRAMS_IN_A_BATCH) {
            check(
                    IntStream.range(first, Math.min(count, first + PROGRAMS_IN_A_BATCH))
                            .mapToObj(n -> GeneratedProgram.of(plan.seedOf(n), suitable))
                            .toList(),
                    bench);
        }
    }

    private Bench bench() {
        try {
            Batches batches = new Batches(new FunctionTool(function), ToolTriage.MAIN_CLASS, null, () -> false);
            Launcher launcher = (classPath, mainClass) -> new Here(classPath, mainClass, function.getClass());
            return new Bench(batches, launcher, launcher, HostJvm.current(), Limits.NONE, true);
        } catch (BadInputException failsOnEverything) {
            throw new AssertionFailedError(failsOnEverything.getMessage(), failsOnEverything);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(List<GeneratedProgram> programs, Bench bench) {
        List<Subject> subjects = programs.stream()
                .map(program -> new Subject(new ClassFiles(program.classes()), program.mainClass()))
                .toList();
        bench.batches().visit(subjects, bench.quick(), (index, versions) -> {
            GeneratedProgram program = programs.get(index);
            DifferingPair pair = Assertion.differingPairIn(bench.judge(versions));
            if (pair != null) {
                Limits limits = Campaign.limitsFor(program, Limits.NONE);
                throw failure(program, Case.of(Specimen.of(program), versions, pair, limits, false), bench);
            }
            return true;
        });
    }

    private static AssertionFailedError failure(GeneratedProgram program, Case given, Bench bench) {
        ToolShrinker shrinker = new ToolShrinker(bench, () -> false, smaller -> {});
        ToolShrinker.Shrinking shrinking = shrinker.start(given, MOST_ROUNDS);
        shrinker.shrinkInBatches(List.of(shrinking));
        Optional<Reproducer> confirmed =
                bench.confirm(given, shrinking.history(), fault -> true).map(Bench.Confirmed::reproducer);
        if (confirmed.isEmpty()) {
            return new AssertionFailedError("the tool " + given.symptom().text() + ", but not every time: " + program);
        }
        Reproducer reproducer = confirmed.get();
        List<String> lines = new ArrayList<>(reproducer.lines());
        lines.addAll(List.of("", "The program of seed " + program.seed() + ", shrunk:"));
        lines.addAll(Listing.of(reproducer.classes()));
        return Assertion.failure(lines, reproducer.pair());
    }

    /** Runs a program in this process, with the test's classes behind its own. */
    private record Here(List<Path> classPath, String mainClass, Class<?> test) implements Runner {
        /** A thread that never ends cannot be taken back, so the interpreter, which can be stopped, goes first. */
        @Override
        public Outcome run(Contender contender, Limits limits) {
            return inProcess(runner -> {
                Outcome interpreted = runner.run(OwnEngine.STACK, LIMITS);
                return interpreted.isAtLimit() || contender instanceof OwnEngine
                        ? interpreted
                        : runner.run(contender, LIMITS);
            });
        }

        @Override
        public <R> Optional<R> perform(Job<R> job, Duration time) {
            return inProcess(runner -> runner.perform(job, time));
        }

        private <R> R inProcess(Function<InProcess, R> work) {
            ClassSource tests = new LoadedClasses(test);
            try (ClassPath own = ClassPath.of(classPath)) {
                ClassSource both = name -> {
                    byte[] bytes = own.read(name);
                    return bytes == null ? tests.read(name) : bytes;
                };
                return work.apply(InProcess.of(both, Specimen.entryOf(mainClass)));
            }
        }
    }
}
