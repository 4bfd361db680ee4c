package dev.unstack.verifier.compare;

import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Timing;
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
        @Nullable Timing timing,
        @Nullable String refusal,
        @Nullable String stoppedBecause) {
    static final EngineReport EMPTY = new EngineReport(Measurement.NONE, List.of(), null, null, null);

    static EngineReport ran(Measurement measurement, List<String> escapedClasses, @Nullable String stoppedBecause) {
        return new EngineReport(measurement, escapedClasses, null, null, stoppedBecause);
    }

    static EngineReport timed(Timing timing) {
        return new EngineReport(Measurement.NONE, List.of(), timing, null, null);
    }

    static EngineReport refused(String reason) {
        return new EngineReport(Measurement.NONE, List.of(), null, reason, null);
    }
}
