package dev.unstack.verifier.cli;

import dev.unstack.verifier.run.StandardInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a command reads and writes.
 *
 * @param ownsProcess whether these are the streams of a JVM that was started for this command alone
 */
record Streams(InputStream in, PrintStream out, PrintStream err, boolean ownsProcess) {
    /**
     * The standard input of runs in other processes. If a person types it, they see the prompts in place of progress.
     */
    StandardInput sharedInput(Progress progress) throws IOException {
        boolean isTyped = isTerminal() || String.valueOf(inputDevice()).matches("/dev/(pts/|tty).*");
        return new StandardInput(in, inputFile(), isTyped ? progress.prompts() : null);
    }

    /** The file that standard input is redirected from, if it is a regular one that has not been read from. */
    @Nullable
    Path inputFile() throws IOException {
        Path file = inputDevice();
        return file != null
                        && Files.isRegularFile(file)
                        && in.available() == Math.min(Files.size(file), Integer.MAX_VALUE)
                ? file
                : null;
    }

    private @Nullable Path inputDevice() {
        try {
            return ownsProcess ? Path.of("/dev/stdin").toRealPath() : null;
        } catch (IOException isPipeOrUnnamed) {
            return null;
        }
    }

    /** Whether a person is watching. */
    @SuppressWarnings("SystemConsoleNull") // it can be null before JDK 22
    boolean isTerminal() {
        if (!ownsProcess) {
            return false;
        }
        java.io.Console console = System.console();
        try {
            // From JDK 22 there may be a console without a terminal, and a method that tells.
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) java.io.Console.class
                                    .getMethod("isTerminal")
                                    .invoke(console));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Console.isTerminal", e);
        }
    }
}
