package dev.unstack.verifier.compare;

import dev.unstack.translator.code.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison runs and measures. Start from {@link #DEFAULT}.
 *
 * @param jit how the JIT takes part, or null to leave it out
 * @param host the real JVM, or null to leave it out
 * @param byPass whether to run the register VM once more for each step of the pipeline
 * @param timed whether to take warmed-up times
 * @param traced whether to record steps: the first ones, or those that lead to a divergence
 */
public record ComparisonOptions(
        TranslationSettings translation,
        @Nullable JitSettings jit,
        @Nullable HostJvm host,
        Limits limits,
        boolean byPass,
        boolean timed,
        boolean traced) {
    /** Both interpreters and the running JDK's {@code java}, at -O2, with no limit. */
    public static final ComparisonOptions DEFAULT = new ComparisonOptions(
            TranslationSettings.at(Level.O2), null, HostJvm.current(), Limits.NONE, false, false, false);

    /** Our own engines that take part. */
    public List<EngineKind> ownEngines() {
        return jit == null
                ? List.of(EngineKind.STACK, EngineKind.REGISTER)
                : List.of(EngineKind.STACK, EngineKind.REGISTER, EngineKind.JIT);
    }

    public ComparisonOptions withTranslation(TranslationSettings settings) {
        return new ComparisonOptions(settings, jit, host, limits, byPass, timed, traced);
    }

    public ComparisonOptions withJit(@Nullable JitSettings settings) {
        return new ComparisonOptions(translation, settings, host, limits, byPass, timed, traced);
    }

    public ComparisonOptions withHost(@Nullable HostJvm jvm) {
        return new ComparisonOptions(translation, jit, jvm, limits, byPass, timed, traced);
    }

    public ComparisonOptions withLimits(Limits newLimits) {
        return new ComparisonOptions(translation, jit, host, newLimits, byPass, timed, traced);
    }

    public ComparisonOptions withByPass(boolean wanted) {
        return new ComparisonOptions(translation, jit, host, limits, wanted, timed, traced);
    }

    public ComparisonOptions withTimes(boolean wanted) {
        return new ComparisonOptions(translation, jit, host, limits, byPass, wanted, traced);
    }

    public ComparisonOptions withTraces(boolean wanted) {
        return new ComparisonOptions(translation, jit, host, limits, byPass, timed, wanted);
    }
}
