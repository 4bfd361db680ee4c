package dev.unstack.verifier.trial;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Trial.Vote;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The machines that a program is tried on.
 *
 * @param interpreters the stack interpreter, then the register VM with ever more passes
 * @param compilers the ways to run the JIT, which uses the passes of the last interpreter
 * @param java the real JVM, or null to leave it out
 */
public record Jury(
        List<OwnMachine> interpreters,
        List<JitOptions> compilers,
        @Nullable Machine java) {
    /** The stack interpreter, and the register VM at each level up to this pipeline. */
    public static Jury upTo(TranslationOptions pipeline) {
        List<OwnMachine> interpreters = new ArrayList<>(List.of(OwnMachine.stack()));
        if (pipeline.level() != Level.O0 || !pipeline.passes().isEmpty()) {
            interpreters.add(OwnMachine.register(TranslationOptions.at(Level.O0)));
        }
        if (!pipeline.passes().isEmpty()) {
            interpreters.add(OwnMachine.register(TranslationOptions.at(Level.O1)));
        }
        interpreters.add(OwnMachine.register(pipeline));
        return new Jury(List.copyOf(interpreters), List.of(), null);
    }

    public Jury withCompilers(List<JitOptions> others) {
        return new Jury(interpreters, others, java);
    }

    /** This jury with one of its compilers, if it has any. The same seed chooses the same. */
    public Jury withOneCompiler(long seed) {
        return compilers.isEmpty()
                ? this
                : withCompilers(List.of(compilers.get(new SplittableRandom(seed).nextInt(compilers.size()))));
    }

    /** This jury with another pipeline in place of its longest. */
    public Jury withPipeline(TranslationOptions pipeline) {
        List<OwnMachine> changed = new ArrayList<>(interpreters);
        changed.set(changed.size() - 1, OwnMachine.register(pipeline));
        return new Jury(List.copyOf(changed), compilers, java);
    }

    public Jury withJava(@Nullable Machine jvm) {
        return new Jury(interpreters, compilers, jvm);
    }

    /** The longest pipeline that takes part. */
    public TranslationOptions pipeline() {
        return interpreters.get(interpreters.size() - 1).pipeline();
    }

    public List<String> names() {
        List<Machine> all = new ArrayList<>(interpreters);
        compilers.stream().limit(1).map(this::jit).forEach(all::add);
        if (java != null) {
            all.add(java);
        }
        return all.stream().map(Machine::name).toList();
    }

    private OwnMachine jit(JitOptions compiler) {
        return OwnMachine.register(pipeline()).withCompiler(compiler);
    }

    public Trial hear(Subject subject, Budget budget) {
        return hear(subject, budget, Probe.NONE);
    }

    /**
     * Runs a program on every machine. Only the interpreters can count steps, so the others get a program that is known
     * to end. The JIT uses the same passes as the last interpreter, so it is left out if that has gone wrong already.
     *
     * @param budget the limit of the stack interpreter; the others get several times its steps
     * @param probe sees the stack interpreter and the last register VM
     */
    public Trial hear(Subject subject, Budget budget, Probe probe) {
        Result first = interpreters.get(0).run(subject, budget, probe);
        List<Vote> votes = new ArrayList<>(List.of(new Vote(interpreters.get(0), first)));
        if (!first.isComplete() && first.ending() != Ending.FAILED) {
            return new Trial(votes);
        }
        Budget others = budget.forOtherEngines();
        for (int index = 1; index < interpreters.size(); index++) {
            OwnMachine machine = interpreters.get(index);
            votes.add(new Vote(
                    machine, machine.run(subject, others, index == interpreters.size() - 1 ? probe : Probe.NONE)));
        }
        if (!compilers.isEmpty()
                && votes.stream().allMatch(vote -> vote.result().equals(first))) {
            votes.add(voteOfJit(subject, others, first));
        }
        if (java != null) {
            votes.add(new Vote(java, java.run(subject, others)));
        }
        return new Trial(votes);
    }

    /** The JIT has one vote: that of the first compiler to dissent, if any does. */
    private Vote voteOfJit(Subject subject, Budget budget, Result expected) {
        for (JitOptions compiler : compilers) {
            Result result = jit(compiler).run(subject, budget);
            if (!result.equals(expected)) {
                return new Vote(jit(compiler), result);
            }
        }
        return new Vote(jit(compilers.get(0)), expected);
    }
}
