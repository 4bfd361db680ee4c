package dev.unstack.verifier.compare;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.run.TranslationSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison runs and measures. Start from {@link #of}.
 *
 * @param machines those that take part besides {@code stack} and {@code register}
 * @param jit how the JIT takes part, or null to leave it out
 * @param hosts the real JVMs, if any take part
 * @param ignored regular expressions for what is blanked in the output
 */
public record ComparisonOptions(
        TranslationSettings translation,
        List<Machine> machines,
        Counting counting,
        @Nullable JitOptions jit,
        List<HostJvm> hosts,
        Limits limits,
        List<String> ignored,
        Set<Extra> extras) {
    /** What takes further runs. */
    public enum Extra {
        /** The register VM's figures after each step of the pipeline. */
        BY_PASS,
        /** Warmed-up times. */
        TIMES,
        /** Recorded steps, the first ones or those that lead to a divergence, and the busiest register code. */
        TRACES
    }

    /** Both interpreters and the running JDK's {@code java}, with no limit. */
    public static ComparisonOptions of(TranslationSettings translation) {
        return new ComparisonOptions(
                translation,
                List.of(),
                Counting.in(Encoding.BYTES),
                null,
                List.of(HostJvm.current()),
                Limits.NONE,
                List.of(),
                Set.of());
    }

    public ComparisonOptions withMachines(List<Machine> others, Counting how) {
        return new ComparisonOptions(translation, others, how, jit, hosts, limits, ignored, extras);
    }

    public ComparisonOptions withJit(@Nullable JitOptions compiler) {
        return new ComparisonOptions(translation, machines, counting, compiler, hosts, limits, ignored, extras);
    }

    public ComparisonOptions withExtras(Set<Extra> wanted) {
        return new ComparisonOptions(translation, machines, counting, jit, hosts, limits, ignored, wanted);
    }

    public Encoding encoding() {
        return counting.encoding();
    }

    /** The first real JVM, or null if none takes part. */
    public @Nullable HostJvm host() {
        return hosts.isEmpty() ? null : hosts.get(0);
    }

    /** The one contender that runs where only one does: the first real JVM, or else the stack interpreter. */
    public Contender soleContender() {
        return hosts.isEmpty() ? OwnEngine.STACK : hosts.get(0);
    }

    public boolean wants(Extra extra) {
        return extras.contains(extra);
    }

    /**
     * The contenders, with the interpreters counted.
     *
     * @throws BadInputException if a plug-in does not load, or a pass is unknown
     */
    public List<Contender> contenders() {
        TranslationOptions pipeline = translation.toOptions();
        List<Contender> all = new ArrayList<>(List.of(OwnEngine.STACK.counted(counting)));
        all.add(OwnEngine.register(pipeline).counted(counting).listingCode(wants(Extra.TRACES)));
        machines.forEach(machine -> all.add(OwnEngine.of(machine, pipeline).counted(counting)));
        if (jit != null) {
            all.add(OwnEngine.register(pipeline).withCompiler(jit));
        }
        all.addAll(hosts);
        return all;
    }

    /**
     * Prepares the processes for these contenders.
     *
     * @throws BadInputException if a JVM does not start with the options that it is to have
     */
    public Processes open(List<String> javaOptions, StandardInput input) throws IOException {
        Processes processes = new Processes(input, translation.plugins(), ignored);
        try {
            if (javaOptions.stream().anyMatch(option -> option.startsWith("-X"))) {
                processes.requireStarts(new HostJvm(HostJvm.current().java(), javaOptions));
            }
            hosts.stream().filter(host -> !host.equals(HostJvm.current())).forEach(processes::requireStarts);
            return processes;
        } catch (RuntimeException e) {
            processes.close();
            throw e;
        }
    }
}
