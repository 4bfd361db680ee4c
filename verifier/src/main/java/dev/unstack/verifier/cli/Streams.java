package dev.unstack.verifier.cli;

import java.io.InputStream;
import java.io.PrintStream;

/**
 * Where a command reads and writes.
 *
 * @param ownsProcess whether these are the streams of a JVM that was started for this command alone
 */
record Streams(InputStream in, PrintStream out, PrintStream err, boolean ownsProcess) {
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
