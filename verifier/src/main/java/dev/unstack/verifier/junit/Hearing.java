package dev.unstack.verifier.junit;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.HostJvm;
import dev.unstack.verifier.compare.ScratchFolder;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Juries;
import dev.unstack.verifier.fuzz.Listing;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.Shrinker;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.trial.Baseline;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.Jury;
import dev.unstack.verifier.trial.LocalJvm;
import dev.unstack.verifier.trial.OwnMachine;
import dev.unstack.verifier.trial.Subject;
import dev.unstack.verifier.trial.Trial;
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

/** Holds a trial for a test, and turns its outcome into what JUnit expects. */
record Hearing(
        TranslationOptions pipeline,
        boolean compiles,
        @Nullable HostJvm java) {
    private static final Budget BUDGET = new Budget(0, Duration.ofMinutes(1));
    private static final Duration TIME_TO_SHRINK = Duration.ofSeconds(5);

    private Jury ownEngines() {
        return Juries.ownEngines(pipeline, compiles);
    }

    private Jury inThisJvm() {
        return ownEngines().withJava(java == null ? null : new LocalJvm());
    }

    void ofGenerated(GeneratedProgram program) {
        Specimen specimen = Specimen.of(program);
        Trial trial = inThisJvm().hear(specimen.subject(), Campaign.DEFAULT_BUDGET);
        Dispute dispute = disputeIn(trial);
        if (dispute != null) {
            Instant deadline = Instant.now().plus(TIME_TO_SHRINK);
            Reproducer reproducer = new Shrinker(
                            inThisJvm(),
                            Campaign.DEFAULT_BUDGET,
                            () -> Instant.now().isAfter(deadline),
                            smaller -> {})
                    .shrink(specimen, trial, dispute);
            List<String> lines = new ArrayList<>(reproducer.lines());
            lines.addAll(List.of("", program + ", shrunk:"));
            lines.addAll(Listing.of(reproducer.classes()));
            throw failure(lines, reproducer.dispute());
        }
    }

    void ofMethod(ClassSource classes, Entry.Call call) {
        judge(inThisJvm(), Subject.of(classes, call));
    }

    /** A real JVM needs files. A run on the stack interpreter tells which classes to write. */
    void ofMain(ClassSource classes, Entry.Main main) {
        Map<String, byte[]> used = new ConcurrentHashMap<>();
        OwnMachine.stack().run(Subject.of(name -> used.computeIfAbsent(name, classes::read), main), BUDGET);
        try (ScratchFolder folder = new ScratchFolder()) {
            new ClassFiles(used).writeTo(folder.path());
            ofMain(folder.path(), main);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void ofMain(Path entry, Entry.Main main) {
        try (ClassPath classPath = ClassPath.of(List.of(entry))) {
            if (classPath.read(main.className().replace('.', '/')) == null) {
                throw new IllegalArgumentException("there is no class " + main.className() + " to run");
            }
            judge(ownEngines().withJava(Juries.forked(java, List.of())), Subject.of(classPath, main));
        }
    }

    private static void judge(Jury jury, Subject subject) {
        Baseline baseline = Baseline.of(subject, BUDGET);
        Budget budget = baseline.ample();
        Trial trial = jury.hear(subject, budget);
        Dispute dispute = disputeIn(trial);
        if (dispute == null) {
            return;
        } else if (!baseline.result().equals(trial.votes().get(0).result())) {
            throw new TestAbortedException("inconclusive: the program disagrees with itself from run to run");
        }
        List<String> lines = new ArrayList<>(List.of("the engines differ: " + trial.camps()));
        lines.addAll(dispute.lines());
        lines.addAll(dispute.actual().stackTrace());
        lines.add("");
        lines.addAll(Diagnoser.diagnose(subject, dispute, budget).lines());
        throw failure(lines, dispute);
    }

    private static @Nullable Dispute disputeIn(Trial trial) {
        if (trial.doubt() != null) {
            throw new TestAbortedException("inconclusive: " + trial.doubt());
        }
        return trial.dispute();
    }

    private static AssertionFailedError failure(List<String> lines, Dispute dispute) {
        return new AssertionFailedError(String.join("\n", lines), dispute.expected(), dispute.actual());
    }
}
