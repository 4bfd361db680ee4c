package dev.unstack.verifier.cli;

import java.io.FilterOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One line on a terminal that says how far a command has come, and how long it has taken. Anywhere else it prints
 * nothing. Thread-safe.
 */
final class Progress implements AutoCloseable {
    private static final int BAR_WIDTH = 30;
    private static final long NANOS_BETWEEN_BARS = 100_000_000;
    private static final long MILLIS_BETWEEN_TICKS = 1000;
    private static final String CLEAR_LINE = "\r\u001B[K";

    private final PrintStream err;
    private final long start = System.nanoTime();
    private final @Nullable Timer ticker;
    private long lastBar = start;
    private String activity = "";
    private boolean isShown;

    Progress(Streams streams) {
        err = streams.err();
        isShown = streams.isTerminal();
        ticker = isShown ? new Timer("progress", true) : null;
        if (ticker != null) {
            TimerTask redraw = new TimerTask() {
                @Override
                public void run() {
                    tick();
                }
            };
            ticker.schedule(redraw, MILLIS_BETWEEN_TICKS, MILLIS_BETWEEN_TICKS);
        }
    }

    private synchronized void tick() {
        if (!activity.isEmpty()) {
            show(activity);
        }
    }

    synchronized void show(String newActivity) {
        activity = newActivity;
        if (isShown) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            String elapsed = String.format(Locale.ROOT, "%d:%02d  ", seconds / 60, seconds % 60);
            err.print(CLEAR_LINE + (activity.isEmpty() ? "" : elapsed + activity));
            err.flush();
        }
    }

    /** Draws a bar, at most ten times a second. */
    synchronized void show(long done, long total, String unit) {
        if (isShown && total > 0 && System.nanoTime() - lastBar > NANOS_BETWEEN_BARS) {
            lastBar = System.nanoTime();
            int filled = (int) (BAR_WIDTH * Math.min(done, total) / total);
            show("[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + done + " of " + total + " " + unit);
        }
    }

    /** Where a program's prompts go. The line gives way to them for good. */
    PrintStream prompts() {
        return new PrintStream(
                new FilterOutputStream(err) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) {
                        Progress.this.close();
                        err.write(bytes, offset, length);
                    }
                },
                true,
                Charset.defaultCharset());
    }

    @Override
    public synchronized void close() {
        show("");
        isShown = false;
        if (ticker != null) {
            ticker.cancel();
        }
    }
}
