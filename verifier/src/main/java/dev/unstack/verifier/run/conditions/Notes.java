package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Patch;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/** The causes that a run has consulted: a byte for each, written at once, since the run may be killed. */
final class Notes {
    private final OutputStream file;
    private final boolean[] noted = new boolean[Cause.values().length];

    /** Opens the file now, before the run gets its private view of the files. */
    Notes(String path) throws IOException {
        file = new FileOutputStream(path);
    }

    /** Two threads may both write a cause, which does no harm. */
    void note(Cause cause) {
        if (!noted[cause.ordinal()]) {
            noted[cause.ordinal()] = true;
            try {
                file.write(cause.ordinal());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** A patch that only takes note. */
    Patch onCall(String owner, String method, Cause cause) {
        return Patch.before(owner, method, call -> note(cause));
    }

    static Set<Cause> read(Path path) throws IOException {
        Set<Cause> causes = EnumSet.noneOf(Cause.class);
        if (Files.exists(path)) {
            for (byte ordinal : Files.readAllBytes(path)) {
                causes.add(Cause.values()[ordinal]);
            }
        }
        return causes;
    }
}
