package dev.unstack.verifier.compare;

import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.measure.trace.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a child process hands back, beside the program's own output.
 *
 * @param refusal why the program could not be started
 * @param stoppedBecause why the engine gave up part-way, as the rest of a sentence that starts with its name
 */
record EngineReport(
        Measurement measurement,
        List<String> escapedClasses,
        @Nullable String refusal,
        @Nullable String stoppedBecause,
        @Nullable Timing timing,
        @Nullable Diagnosis diagnosis,
        @Nullable Trace trace,
        List<CodeListing> code) {
    static final EngineReport EMPTY = ran(Measurement.NONE, List.of(), null);

    static EngineReport ran(Measurement measurement, List<String> escapedClasses, @Nullable String stoppedBecause) {
        return new EngineReport(measurement, escapedClasses, null, stoppedBecause, null, null, null, List.of());
    }

    static EngineReport refused(String reason) {
        return new EngineReport(Measurement.NONE, List.of(), reason, null, null, null, null, List.of());
    }

    static EngineReport timed(Timing timing) {
        return new EngineReport(Measurement.NONE, List.of(), null, null, timing, null, null, List.of());
    }

    static EngineReport diagnosed(Diagnosis diagnosis) {
        return new EngineReport(Measurement.NONE, List.of(), null, null, null, diagnosis, null, List.of());
    }

    static EngineReport traced(Trace trace) {
        return new EngineReport(Measurement.NONE, List.of(), null, null, null, null, trace, List.of());
    }

    EngineReport withCode(List<CodeListing> busiest) {
        return new EngineReport(
                measurement, escapedClasses, refusal, stoppedBecause, timing, diagnosis, trace, busiest);
    }
}
