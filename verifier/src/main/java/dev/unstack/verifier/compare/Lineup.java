package dev.unstack.verifier.compare;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.pass.StandardPasses;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.OwnEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The contenders for a hunt: besides the reference, the register VM at each level, so that a fault shows at the lowest.
 *
 * @param pipeline the longest that takes part
 * @param machines the other machines, which run with that pipeline
 * @param compilers the ways to run the JIT
 * @param jvms the real JVMs, if any take part
 */
public record Lineup(
        TranslationOptions pipeline, List<Machine> machines, List<JitOptions> compilers, List<HostJvm> jvms) {
    /**
     * Ways that suit a short program. At threshold 0 every method is compiled at its first call. The others mix
     * compiled frames with interpreted ones, use a profile, and replace loops while they run.
     */
    public static final List<JitOptions> EAGER_COMPILERS = List.of(
            JitOptions.COMPILE_ALL,
            JitOptions.CLIENT.withThreshold(2),
            JitOptions.SERVER.withThreshold(3),
            JitOptions.SERVER.withThreshold(10));

    /** The stack interpreter and the register VM alone. */
    public static Lineup upTo(TranslationOptions pipeline) {
        return new Lineup(pipeline, List.of(), List.of(), List.of());
    }

    public Lineup withPipeline(TranslationOptions other) {
        return new Lineup(other, machines, compilers, jvms);
    }

    public Lineup withCompilers(List<JitOptions> others) {
        return new Lineup(pipeline, machines, others, jvms);
    }

    /** This lineup with one of its compilers, if it has any. The same seed chooses the same. */
    public Lineup withOneCompiler(long seed) {
        return compilers.isEmpty()
                ? this
                : withCompilers(List.of(compilers.get(new SplittableRandom(seed).nextInt(compilers.size()))));
    }

    public Lineup withJava(@Nullable HostJvm jvm) {
        return new Lineup(pipeline, machines, compilers, jvm == null ? List.of() : List.of(jvm));
    }

    public List<Contender> contenders() {
        List<Contender> all = new ArrayList<>(List.of(OwnEngine.STACK));
        if (pipeline.level() != Level.O0 || !pipeline.passes().isEmpty()) {
            all.add(OwnEngine.register(TranslationOptions.at(Level.O0)));
        }
        if (!pipeline.passes().isEmpty()) {
            all.add(OwnEngine.register(TranslationOptions.at(Level.O1)));
        }
        all.add(OwnEngine.register(pipeline));
        machines.forEach(machine -> all.add(OwnEngine.of(machine, pipeline)));
        // With our own passes the JIT runs as it does for users: it trusts its code, and so emits no extra casts.
        boolean isOurs = pipeline.passes().equals(StandardPasses.optimising());
        OwnEngine compiling = OwnEngine.register(isOurs ? pipeline.withChecks(false) : pipeline);
        compilers.forEach(compiler -> all.add(compiling.withCompiler(compiler)));
        all.addAll(jvms);
        return all;
    }
}
