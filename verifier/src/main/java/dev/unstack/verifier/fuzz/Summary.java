package dev.unstack.verifier.fuzz;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a campaign has come.
 *
 * @param differ the programs on which the machines differ, duplicates included
 * @param doubts how many programs were inconclusive, for each reason
 * @param stopReason why it ended before its plan did, if so
 */
public record Summary(
        long programs,
        long differ,
        Map<String, Long> doubts,
        Duration time,
        List<Finding> findings,
        Coverage coverage,
        @Nullable String stopReason) {

    /**
     * A group of programs that seem to show one fault.
     *
     * @param seed the seed of the one that was shrunk and saved
     * @param programs how many there were
     */
    public record Finding(Path folder, long seed, Reproducer reproducer, long programs) {
        Finding withDuplicates(int more) {
            return new Finding(folder, seed, reproducer, programs + more);
        }
    }

    public long inconclusive() {
        return doubts.values().stream().mapToLong(Long::longValue).sum();
    }

    public double programsPerSecond() {
        return programs * 1e9 / Math.max(1, time.toNanos());
    }
}
