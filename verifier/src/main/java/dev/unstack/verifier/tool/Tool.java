package dev.unstack.verifier.tool;

import dev.unstack.verifier.run.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Something that makes one program of another, and should not change what it does. */
@FunctionalInterface
public interface Tool {
    /**
     * Runs the tool on a jar.
     *
     * @param out where it is to write a jar or a folder
     * @return how it ended, with status 0 for success, and with what it printed as the errors
     */
    Outcome apply(Path in, Path out, Duration time) throws IOException;
}
