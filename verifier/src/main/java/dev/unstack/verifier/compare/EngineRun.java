package dev.unstack.verifier.compare;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One finished run. Its files last as long as the {@link EngineLauncher} that made it.
 *
 * @param report what one of our engines said of its run; empty for the real JVM
 * @param limitReached why the run was stopped, or null if it ended by itself
 */
record EngineRun(
        EngineKind engine,
        Outcome outcome,
        Path outputFile,
        Path errorFile,
        EngineReport report,
        @Nullable String limitReached) {
    boolean ranToItsEnd() {
        return limitReached == null && report.stoppedBecause() == null;
    }

    /** Why nothing may be concluded from this run, or null if it is sound. */
    @Nullable
    String doubt() {
        if (limitReached != null) {
            return engine.description() + " " + limitReached;
        }
        if (report.stoppedBecause() != null) {
            return engine.description() + " " + report.stoppedBecause();
        }
        if (!report.escapedClasses().isEmpty()) {
            return "guest code escaped " + engine.description() + " and ran on the host: "
                    + String.join(", ", report.escapedClasses());
        }
        return null;
    }
}
