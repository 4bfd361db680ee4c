package dev.unstack.verifier.fuzz;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.compare.EngineJvm;
import dev.unstack.verifier.compare.HostJvm;
import dev.unstack.verifier.compare.Limits;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.ForkedJvm;
import dev.unstack.verifier.trial.Jury;
import dev.unstack.verifier.trial.JvmServer;
import dev.unstack.verifier.trial.Machine;
import dev.unstack.verifier.trial.RemoteJvm;
import dev.unstack.verifier.trial.Result;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the machines that a user's options ask for. */
public final class Juries {
    /**
     * At threshold 0 every method is compiled at its first call. The others mix compiled frames with interpreted ones,
     * use a profile, and replace loops while they run.
     */
    private static final List<JitOptions> EAGER_COMPILERS = List.of(
            JitOptions.COMPILE_ALL,
            JitOptions.CLIENT.withThreshold(2),
            JitOptions.SERVER.withThreshold(3),
            JitOptions.SERVER.withThreshold(10));

    private Juries() {}

    /** Our engines: each level up to the pipeline, and the JIT if it is wanted, in ways that suit a short program. */
    public static Jury ownEngines(TranslationOptions pipeline, boolean compiles) {
        return Jury.upTo(pipeline).withCompilers(compiles ? EAGER_COMPILERS : List.of());
    }

    /** The user's limits, and the default for each that is not set. */
    public static Budget budget(Limits limits, Budget otherwise) {
        return new Budget(
                limits.maxSteps() == 0 ? otherwise.steps() : limits.maxSteps(),
                Objects.requireNonNullElse(limits.timeout(), otherwise.time()));
    }

    /** A JVM that is started for each run of a {@code main} method. */
    public static @Nullable Machine forked(@Nullable HostJvm host, List<String> javaOptions) {
        return host == null ? null : new ForkedJvm(command(host, javaOptions));
    }

    /**
     * A JVM that stays up for many generated programs.
     *
     * @throws BadInputException if it does not start, which is then not taken for a difference
     */
    public static RemoteJvm remote(HostJvm host) {
        RemoteJvm jvm =
                new RemoteJvm(command(host, List.of("-cp", EngineJvm.engineClassPath(), JvmServer.class.getName())));
        String complaint;
        try {
            Result greeting = jvm.run(Specimen.of(GeneratedProgram.of(0)).subject(), Campaign.DEFAULT_BUDGET);
            if (greeting.isComplete()) {
                return jvm;
            }
            complaint = greeting.summary() + "\n" + greeting.errors().strip();
        } catch (UncheckedIOException e) {
            complaint = String.valueOf(e.getMessage());
        }
        throw new BadInputException(
                String.join(" ", command(host, List.of())) + " does not start, or is older than Java 17: " + complaint);
    }

    private static List<String> command(HostJvm host, List<String> more) {
        List<String> words = new ArrayList<>(List.of(host.java().toString()));
        words.addAll(host.options());
        words.addAll(more);
        return words;
    }
}
