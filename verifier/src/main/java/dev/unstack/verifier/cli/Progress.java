package dev.unstack.verifier.cli;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that says how far a command has come. Anywhere else it prints nothing. Thread-safe. */
final class Progress implements AutoCloseable {
    private static final int BAR_WIDTH = 30;
    private static final long NANOS_BETWEEN_BARS = 100_000_000;
    private static final String CLEAR_LINE = "\r\u001B[K";

    private final @Nullable PrintStream terminal;
    private long lastBar = System.nanoTime();

    Progress(Streams streams) {
        terminal = streams.isTerminal() ? streams.err() : null;
    }

    synchronized void show(String activity) {
        if (terminal != null) {
            terminal.print(CLEAR_LINE + activity);
            terminal.flush();
        }
    }

    /** Draws a bar, at most ten times a second. */
    synchronized void show(long done, long total, String unit) {
        if (terminal != null && total > 0 && System.nanoTime() - lastBar > NANOS_BETWEEN_BARS) {
            lastBar = System.nanoTime();
            int filled = (int) (BAR_WIDTH * Math.min(done, total) / total);
            show("[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + done + " of " + total + " " + unit);
        }
    }

    @Override
    public void close() {
        show("");
    }
}
