package dev.unstack.verifier.trial;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Trial.Vote;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The machines that a program is tried on.
 *
 * @param interpreters the stack interpreter, then the register VM with ever more passes
 * @param jit the compiler, or null to leave it out
 * @param java the real JVM, or null to leave it out
 */
public record Jury(
        List<OwnMachine> interpreters,
        @Nullable OwnMachine jit,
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
        return new Jury(List.copyOf(interpreters), null, null);
    }

    public Jury withJit(@Nullable OwnMachine compiler) {
        return new Jury(interpreters, compiler, java);
    }

    public Jury withJava(@Nullable Machine jvm) {
        return new Jury(interpreters, jit, jvm);
    }

    /** The longest pipeline that takes part. */
    public TranslationOptions pipeline() {
        return interpreters.get(interpreters.size() - 1).pipeline();
    }

    public List<String> names() {
        List<Machine> all = new ArrayList<>(interpreters);
        if (jit != null) {
            all.add(jit);
        }
        if (java != null) {
            all.add(java);
        }
        return all.stream().map(Machine::name).toList();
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
        if (jit != null && votes.stream().allMatch(vote -> vote.result().equals(first))) {
            votes.add(new Vote(jit, jit.run(subject, others)));
        }
        if (java != null) {
            votes.add(new Vote(java, java.run(subject, others)));
        }
        return new Trial(votes);
    }
}
