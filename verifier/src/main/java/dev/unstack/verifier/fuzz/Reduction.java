package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.JitSettings;
import dev.unstack.verifier.compare.Program;
import dev.unstack.verifier.trial.Baseline;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.Jury;
import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Subject;
import dev.unstack.verifier.trial.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shrinks a user's own program: first its classes, then the resources that lie beside them. */
public final class Reduction implements AutoCloseable {
    private final Program program;
    private final Workbench workbench;
    private final Jury jury;
    private final Budget limit;

    public Reduction(Program program, ComparisonOptions options) throws IOException {
        this.program = program;
        JitSettings jit = options.jit();
        jury = Jury.upTo(options.translation().toOptions())
                .withCompilers(jit == null ? List.of() : List.of(jit.toOptions()))
                .withJava(Juries.forked(options.host(), program.javaOptions()));
        limit = Juries.budget(options.limits(), Budget.UNLIMITED);
        workbench = new Workbench(program.classPath());
    }

    /** Returns null if the machines do not differ. The arguments are those of a {@link Shrinker}. */
    public @Nullable Reproducer run(BooleanSupplier mustStop, Consumer<ClassFiles> watcher) throws IOException {
        Specimen specimen = new Specimen(workbench.classes(), this::stage, method -> true);
        // The class path is often ".", whose other files are better not copied unless the program misses them.
        Baseline baseline = Baseline.of(specimen.subject(), limit);
        try (ClassPath original = ClassPath.of(program.classPath())) {
            Baseline wanted = Baseline.of(specimen.subject().withClasses(original), limit);
            if (!wanted.result().equals(baseline.result())) {
                workbench.layOutResources();
                baseline = wanted;
            }
        }
        Budget budget = baseline.ample();
        Trial trial = jury.hear(specimen.subject(), budget);
        Dispute dispute = trial.dispute();
        if (dispute == null) {
            return null;
        }
        Reproducer reproducer = new Shrinker(jury, budget, mustStop, watcher).shrink(specimen, trial, dispute);
        workbench.dropResources(() -> !mustStop.getAsBoolean() && recurs(reproducer, budget));
        return reproducer;
    }

    private boolean recurs(Reproducer reproducer, Budget budget) {
        Dispute dispute = reproducer.dispute();
        Subject subject = stage(reproducer.classes());
        return dispute.actual().ending() != Ending.OUT_OF_TIME
                && dispute.reference().run(subject, budget).equals(dispute.expected())
                && dispute.isRepeatedBy(dispute.expected(), dispute.suspect().run(subject, budget.forOtherEngines()));
    }

    private Subject stage(ClassFiles classes) {
        return new Subject(
                workbench.layOut(classes),
                new Entry.Main(program.mainClass(), program.arguments()),
                InputStream::nullInputStream,
                program.javaOptions().contains("-ea") || program.javaOptions().contains("-enableassertions"),
                program.options().stackSize());
    }

    /** The resources that the shrunk program still needs. They can be read until this is closed. */
    public Map<String, Path> resources() {
        return workbench.resources();
    }

    @Override
    public void close() throws IOException {
        workbench.close();
    }
}
