package dev.unstack.verifier.run;

import dev.unstack.verifier.run.files.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the runs of a runner are kept from the real files and from each other. {@link Views} makes one.
 *
 * @param views where each run gets its view, or null if the runs use the real files
 * @param confines whether a run is refused child processes, connections and native code
 * @param keeps whether a run may be the one that {@link Views#commit} makes real
 */
public record Isolation(@Nullable Views views, boolean confines, boolean keeps) {
    public static final Isolation NONE = new Isolation(null, false, false);

    /** A run that puts itself into the view, if it is given one. */
    @FunctionalInterface
    interface Run {
        Outcome in(@Nullable View view) throws IOException;
    }

    public Isolation confining() {
        return new Isolation(views, true, false);
    }

    public Isolation keeping(boolean mayBeKept) {
        return new Isolation(views, confines, mayBeKept);
    }

    /** Makes a run in a new view, and adds to its outcome what it did there. */
    Outcome run(Contender contender, List<String> ignored, Run run) {
        try {
            if (views == null) {
                return run.in(null);
            }
            View view = views.create(confines);
            Outcome outcome = views.conclude(view, run.in(view), ignored, keeps ? contender : null);
            // Otherwise a reproducer could be a damaged command, which its reader would then run.
            return confines && !outcome.files().escapes().isEmpty()
                    ? Outcome.of(
                            Ending.UNSUPPORTED,
                            "it may not use "
                                    + FileEffects.describe(outcome.files().escapes()))
                    : outcome;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a run on this thread, and on those that it starts. */
    public Outcome runHere(Contender contender, List<String> ignored, Supplier<Outcome> run) {
        return run(contender, ignored, view -> {
            if (view == null) {
                return run.get();
            }
            View.Visit visit = view.enter();
            try {
                return run.get();
            } finally {
                visit.close();
            }
        });
    }
}
