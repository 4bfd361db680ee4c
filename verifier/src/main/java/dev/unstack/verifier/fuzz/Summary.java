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
 * @param firstToDiffer the one of those that comes first in the campaign
 * @param doubts how many programs were inconclusive, for each reason
 * @param known how many programs met each fault that an earlier campaign has saved, by that finding's folder
 * @param coverage null if a tool is tested, and not our engines
 * @param stopReason why it ended before its plan did, if so
 */
public record Summary(
        long programs,
        long differ,
        @Nullable Ticket firstToDiffer,
        Map<String, Long> doubts,
        Duration time,
        List<Finding> findings,
        Map<Path, Integer> known,
        @Nullable Coverage coverage,
        @Nullable String stopReason) {

    /**
     * A group of programs that seem to show one fault.
     *
     * @param program the one that was shrunk and saved
     * @param programs how many there were
     */
    public record Finding(Path folder, Ticket program, String mainClass, Reproducer reproducer, long programs) {
        Finding standingFor(int count) {
            return new Finding(folder, program, mainClass, reproducer, count);
        }
    }

    public long inconclusive() {
        return doubts.values().stream().mapToLong(Long::longValue).sum();
    }

    public double programsPerSecond() {
        return programs * 1e9 / Math.max(1, time.toNanos());
    }
}
