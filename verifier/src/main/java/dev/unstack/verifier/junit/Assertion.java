package dev.unstack.verifier.junit;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Listing;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.Shrinker;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Isolation;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.ScratchFolder;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.run.Views;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Has a test's program judged, and turns the verdict into what JUnit expects. */
record Assertion(Lineup lineup, byte[] input) {
    private static final Limits LIMITS = Limits.NONE.withTime(Duration.ofMinutes(1));
    private static final Duration TIME_TO_SHRINK = Duration.ofSeconds(5);

    void ofGenerated(GeneratedProgram program) {
        Specimen specimen = Specimen.of(program);
        Limits limits = Campaign.limitsFor(program, LIMITS);
        Judgement judgement = Judge.judge(specimen.runner(), lineup.contenders(), limits);
        if (differingPairIn(judgement) != null) {
            Instant deadline = Instant.now().plus(TIME_TO_SHRINK);
            Reproducer reproducer = new Shrinker(
                            lineup, limits, () -> Instant.now().isAfter(deadline), smaller -> {})
                    .shrink(specimen, judgement);
            List<String> lines = new ArrayList<>(reproducer.lines());
            lines.addAll(List.of("", program + ", shrunk:"));
            lines.addAll(Listing.of(reproducer.classes()));
            throw failure(lines, reproducer.pair());
        }
    }

    void ofMethod(ClassSource classes, Entry.Call call) {
        Views.around(isolation -> {
            judge(InProcess.of(classes, call).isolatedBy(isolation));
            return call;
        });
    }

    /** A real JVM needs files. A run on the stack interpreter tells which classes to write. */
    void ofMain(ClassSource classes, Entry.Main main) {
        Map<String, byte[]> used = new ConcurrentHashMap<>();
        Views.around(isolation -> InProcess.of(name -> used.computeIfAbsent(name, classes::read), main)
                .withInput(input)
                .isolatedBy(isolation.keeping(false))
                .run(OwnEngine.STACK, LIMITS));
        try (ScratchFolder folder = new ScratchFolder()) {
            new ClassFiles(used).writeTo(folder.path());
            ofMain(folder.path(), main);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void ofMain(Path entry, Entry.Main main) {
        Program program =
                Program.of(List.of(entry), main.className(), main.arguments().toArray(String[]::new));
        try (ClassPath classes = program.openClasses();
                Processes processes =
                        new Processes(StandardInput.of(new ByteArrayInputStream(input)), List.of(), List.of())) {
            if (classes.read(main.className().replace('.', '/')) == null) {
                throw new IllegalArgumentException("there is no class " + main.className() + " to run");
            }
            Isolation isolation = processes.views().isolation().keeping(true);
            judge(InProcess.of(classes, main)
                    .withInput(input)
                    .isolatedBy(isolation)
                    .withRealJvm(processes.runnerOf(program).isolatedBy(isolation)));
            processes.views().commit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void judge(Runner runner) {
        List<Contender> contenders = new ArrayList<>(lineup.contenders());
        // Its count is what tells an endless loop from a long one.
        contenders.set(0, OwnEngine.STACK.counted(Encoding.BYTES));
        Judgement judgement = Judge.judge(runner, contenders, LIMITS);
        DifferingPair pair = differingPairIn(judgement);
        if (pair != null) {
            List<String> lines = new ArrayList<>(List.of("the engines differ: " + judgement.groups()));
            lines.addAll(pair.lines());
            lines.add("");
            lines.addAll(pair.diagnose(runner, LIMITS).lines());
            throw failure(lines, pair);
        }
    }

    static @Nullable DifferingPair differingPairIn(Judgement judgement) {
        if (judgement.verdict() == Verdict.INCONCLUSIVE) {
            throw new TestAbortedException("inconclusive: " + judgement.reason());
        }
        return judgement.differingPair();
    }

    static AssertionFailedError failure(List<String> lines, DifferingPair pair) {
        return new AssertionFailedError(String.join("\n", lines), shown(pair.expected()), shown(pair.actual()));
    }

    private static String shown(Outcome outcome) {
        return outcome.summary() + "\n" + outcome.output() + outcome.errors();
    }
}
