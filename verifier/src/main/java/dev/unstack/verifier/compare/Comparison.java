package dev.unstack.verifier.compare;

import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.measure.trace.Trace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of running one program on several engines.
 *
 * @param reason a sentence that explains the verdict
 * @param outcomes what each engine did; one that was never started, because another reached a limit, is missing
 * @param difference where the outcomes first part, or null if they do not or a run was cut short
 * @param diagnosis what is known of the cause, if the verdict is that they differ
 * @param tradeoff the figures of the two interpreters
 * @param steps the figures after each step of the pipeline, if they were asked for
 * @param timings warmed-up times, if they were asked for
 * @param traces steps of the two interpreters, if they were asked for
 * @param registerCode with the traces, the code that the register VM ran most
 */
public record Comparison(
        Program program,
        ComparisonOptions options,
        Verdict verdict,
        String reason,
        Map<EngineKind, Outcome> outcomes,
        @Nullable Difference difference,
        @Nullable Diagnosis diagnosis,
        Tradeoff tradeoff,
        List<PipelineStep> steps,
        Map<EngineKind, Timing> timings,
        Map<EngineKind, Trace> traces,
        List<CodeListing> registerCode) {}
