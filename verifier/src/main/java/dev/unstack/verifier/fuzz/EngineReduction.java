package dev.unstack.verifier.fuzz;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Forked;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a user's own program: first its classes, then the resources that lie beside them. No version of it runs in
 * this process, so none can harm the reducer, and each run has a view of the files that is then dropped.
 */
public final class EngineReduction implements Reduction {
    private final Program program;
    private final Processes processes;
    private final Workbench workbench;
    private final Lineup lineup;
    private final Limits limits;
    private final boolean isConfined;

    /** The program's own classes, for as long as all its resources are laid out beside them. */
    private @Nullable ClassFiles unchanged;

    /**
     * Reads the program.
     *
     * @param isConfined whether a version that nobody wrote is refused child processes, connections and native code
     */
    public EngineReduction(Program program, ComparisonOptions options, Processes processes, boolean isConfined)
            throws IOException {
        this.isConfined = isConfined;
        this.program = program;
        this.processes = processes;
        JitOptions jit = options.jit();
        lineup = new Lineup(
                options.translation().toOptions(),
                options.machines(),
                jit == null ? List.of() : List.of(jit),
                options.hosts());
        limits = options.limits();
        workbench = new Workbench(program.codePath());
    }

    @Override
    public @Nullable Reproducer run(BooleanSupplier mustStop, Consumer<ClassFiles> watcher) throws IOException {
        Specimen specimen = new Specimen(workbench.classes(), program.mainClass(), this::stage, method -> true);
        // The class path is often ".", whose other files are better not copied unless the program misses them.
        Outcome wanted = runnerOf(program).run(OwnEngine.STACK.counted(Encoding.BYTES), limits);
        Limits ample = wanted.isComplete() ? limits.ampleAfter(wanted) : limits;
        if (!specimen.runner().run(OwnEngine.STACK, ample).agreesWith(wanted)) {
            workbench.layOutResources();
            unchanged = specimen.classes();
        }
        Judgement judgement = Judge.judge(specimen.runner(), lineup.contenders(), ample);
        if (judgement.verdict() != Verdict.DIFFER) {
            return null;
        }
        Reproducer reproducer = new Shrinker(lineup, ample, mustStop, watcher).shrink(specimen, judgement);
        unchanged = null;
        if (!isConfined || reproducer.pair().expected().files().escapes().isEmpty()) {
            workbench.dropResources(() -> !mustStop.getAsBoolean() && recurs(reproducer, judgement, ample));
        }
        return reproducer;
    }

    private boolean recurs(Reproducer reproducer, Judgement judgement, Limits ample) {
        DifferingPair pair = reproducer.pair();
        Runner runner = judgement.conditioned(stage(reproducer.classes()));
        return pair.actual().ending() != Ending.OUT_OF_TIME
                && runner.run(pair.reference(), ample).agreesWith(pair.expected())
                && pair.isRepeatedBy(pair.expected(), runner.run(pair.suspect(), ample.ampleAfter(pair.expected())));
    }

    private Runner stage(ClassFiles classes) {
        Forked runner = runnerOf(program.withClassPath(List.of(workbench.layOut(classes))));
        return isConfined && !classes.equals(unchanged)
                ? runner.isolatedBy(runner.isolation().confining())
                : runner;
    }

    private Forked runnerOf(Program version) {
        return processes.runnerOf(version).reusingJvms();
    }

    @Override
    public Map<String, Path> resources() {
        return workbench.resources();
    }

    @Override
    public void close() throws IOException {
        workbench.close();
    }
}
