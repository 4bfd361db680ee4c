package dev.unstack.verifier.fuzz;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a campaign does with its programs. Threads share it. */
public interface Examiner {
    /** How many programs it would like next. */
    int batchSize();

    /** Has the programs judged, and saves what is new among those that differ. */
    void examine(List<Ticket> programs);

    /** What our own engines have executed, or null if they are not what is tested. */
    @Nullable
    Coverage coverage();
}
