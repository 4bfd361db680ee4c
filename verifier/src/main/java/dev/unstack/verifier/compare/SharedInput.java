package dev.unstack.verifier.compare;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * Gives one standard input to many runs. It is recorded as the runs ask for it and replayed from the start to each, so
 * an input that never ends, or on which nothing ever comes, holds up only a program that reads it.
 */
final class SharedInput implements AutoCloseable {
    private static final int CHUNK = 16 * 1024;

    private final InputStream source;
    private final Path recording;

    // Guarded by this.
    private long recorded;
    private boolean reading;
    private boolean ended;

    SharedInput(InputStream source, Path recording) throws IOException {
        this.source = source;
        this.recording = Files.createFile(recording);
    }

    /** The file that holds all that any run has been offered so far. */
    Path recording() {
        return recording;
    }

    /** Feeds a process in the background, until the input or the process ends. */
    void feed(Process process) {
        inBackground(() -> {
            try (OutputStream pipe = process.getOutputStream();
                    InputStream replay = Files.newInputStream(recording)) {
                long sent = 0;
                while (awaitMoreThan(sent)) {
                    sent += replay.transferTo(pipe);
                    pipe.flush();
                }
            } catch (IOException | InterruptedException processEnded) {
                // A program need not read all of its input.
            }
        });
    }

    private synchronized boolean awaitMoreThan(long length) throws InterruptedException {
        while (recorded <= length && !ended) {
            if (!reading) {
                reading = true;
                inBackground(this::recordChunk);
            }
            wait();
        }
        return recorded > length;
    }

    private void recordChunk() {
        byte[] chunk = new byte[CHUNK];
        try {
            append(chunk, source.read(chunk));
        } catch (IOException unreadable) {
            close();
        }
    }

    private synchronized void append(byte[] chunk, int length) throws IOException {
        if (length < 0) {
            ended = true;
        } else if (!ended) {
            Files.write(recording, Arrays.copyOf(chunk, length), StandardOpenOption.APPEND);
            recorded += length;
        }
        reading = false;
        notifyAll();
    }

    @Override
    public synchronized void close() {
        ended = true;
        notifyAll();
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "unstack standard input");
        thread.setDaemon(true);
        thread.start();
    }
}
