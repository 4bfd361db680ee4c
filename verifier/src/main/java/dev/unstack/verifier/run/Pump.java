package dev.unstack.verifier.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drains one stream of a child process into an {@link Output}. */
final class Pump {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final long MILLIS_TO_DRAIN = 5_000;

    private final Capture capture;
    private final Thread thread;
    private volatile long size;
    private volatile @Nullable IOException failure;

    // Guarded by this: what a person may yet have to see, and where they see it.
    private final ByteArrayOutputStream unseen = new ByteArrayOutputStream();
    private @Nullable PrintStream terminal;

    Pump(InputStream stream, Capture capture, List<String> ignored) {
        this.capture = capture;
        this.thread = Deadline.inBackground("unstack output", () -> drain(stream, ignored));
    }

    private void drain(InputStream stream, List<String> ignored) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (stream;
                OutputStream sink = Blanking.of(ignored, capture)) {
            for (int length = stream.read(buffer); length >= 0; length = stream.read(buffer)) {
                sink.write(buffer, 0, length);
                echo(buffer, length);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    private synchronized void echo(byte[] bytes, int length) {
        size += length;
        if (terminal != null) {
            terminal.write(bytes, 0, length);
            terminal.flush();
        } else {
            if (unseen.size() > BUFFER_BYTES) {
                unseen.reset();
            }
            unseen.write(bytes, 0, length);
        }
    }

    /** Shows the latest of what has been printed, and all that follows. */
    synchronized void showOn(PrintStream person) {
        terminal = person;
        person.write(unseen.toByteArray(), 0, unseen.size());
        person.flush();
        unseen.reset();
    }

    long size() {
        return size;
    }

    /** All that was printed, once the process has ended. Something that it left running may still hold the pipe. */
    Output finish() throws IOException, InterruptedException {
        thread.join(MILLIS_TO_DRAIN);
        for (long seen = -1; thread.isAlive() && seen != size; thread.join(MILLIS_TO_DRAIN)) {
            seen = size;
        }
        if (failure != null) {
            throw failure;
        }
        return capture.output();
    }
}
