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
 */
public record ComparisonOptions(
        TranslationSettings translation,
        @Nullable JitSettings jit,
        @Nullable HostJvm host,
        Limits limits,
        boolean byPass,
        boolean timed) {
    /** Both interpreters and the running JDK's {@code java}, at -O2, with no limit. */
    public static final ComparisonOptions DEFAULT =
            new ComparisonOptions(TranslationSettings.at(Level.O2), null, HostJvm.current(), Limits.NONE, false, false);

    /** Our own engines that take part. */
    public List<EngineKind> ownEngines() {
        return jit == null
                ? List.of(EngineKind.STACK, EngineKind.REGISTER)
                : List.of(EngineKind.STACK, EngineKind.REGISTER, EngineKind.JIT);
    }

    public ComparisonOptions withTranslation(TranslationSettings settings) {
        return new ComparisonOptions(settings, jit, host, limits, byPass, timed);
    }

    public ComparisonOptions withJit(@Nullable JitSettings settings) {
        return new ComparisonOptions(translation, settings, host, limits, byPass, timed);
    }

    public ComparisonOptions withHost(@Nullable HostJvm jvm) {
        return new ComparisonOptions(translation, jit, jvm, limits, byPass, timed);
    }

    public ComparisonOptions withLimits(Limits newLimits) {
        return new ComparisonOptions(translation, jit, host, newLimits, byPass, timed);
    }

    public ComparisonOptions withByPass(boolean wanted) {
        return new ComparisonOptions(translation, jit, host, limits, wanted, timed);
    }

    public ComparisonOptions withTimes(boolean wanted) {
        return new ComparisonOptions(translation, jit, host, limits, byPass, wanted);
    }
}
