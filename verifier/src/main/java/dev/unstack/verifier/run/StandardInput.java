package dev.unstack.verifier.run;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the standard input of all runs comes from.
 *
 * @param file the file that the stream reads, if it is a regular one: a program can tell a file from a pipe
 * @param terminal if a person types the input, where they are shown what the program prints; else null
 */
public record StandardInput(
        InputStream stream, @Nullable Path file, @Nullable PrintStream terminal) {
    public static StandardInput of(InputStream stream) {
        return new StandardInput(stream, null, null);
    }

    public static StandardInput empty() {
        return of(InputStream.nullInputStream());
    }
}
