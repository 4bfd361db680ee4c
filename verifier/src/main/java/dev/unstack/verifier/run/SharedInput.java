package dev.unstack.verifier.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives one standard input to many runs. It is recorded as the runs ask for it and replayed from the start to each, so
 * an input that never ends, or on which nothing ever comes, holds up only a program that reads it.
 */
final class SharedInput implements AutoCloseable {
    private static final int CHUNK = 16 * 1024;
    private static final long POLL_MILLIS = 50;

    private final StandardInput source;
    private final ScratchFolder folder;
    private final Path recording;
    private final Path request;

    // Guarded by this.
    private long recorded;
    private boolean reading;
    private boolean ended;
    private @Nullable IOException failure;

    SharedInput(StandardInput source, ScratchFolder folder) throws IOException {
        this.source = source;
        this.folder = folder;
        this.recording = source.file() != null ? source.file() : Files.createFile(folder.next("input"));
        this.request = folder.next("input-wanted");
    }

    /** The file that holds all that any run has been offered so far. */
    Path recording() {
        return recording;
    }

    /** The file by which a run says that it reads its input, or null if nobody types that. */
    @Nullable
    Path request() {
        return source.terminal() == null ? null : request;
    }

    /** Where to show a program's output, once a person needs its prompts. */
    @Nullable
    PrintStream prompter() {
        return source.terminal() != null && Files.exists(request) ? source.terminal() : null;
    }

    /** Starts a process on this input, and feeds it in the background until either ends. */
    ProcessTree start(ProcessBuilder builder) throws IOException {
        if (source.file() != null) {
            return new ProcessTree(builder.redirectInput(recording.toFile()));
        }
        ProcessTree process = new ProcessTree(builder);
        Deadline.inBackground("unstack standard input", () -> feed(process.root()));
        return process;
    }

    private void feed(Process process) {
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
    }

    private synchronized boolean awaitMoreThan(long length) throws IOException, InterruptedException {
        while (recorded <= length && !ended) {
            if (!reading && isWanted()) {
                reading = true;
                Deadline.inBackground("unstack standard input", this::recordChunk);
            }
            wait(POLL_MILLIS);
        }
        return recorded > length;
    }

    /** A terminal stays unread until there is reason, since a job that reads it from the background is stopped. */
    private boolean isWanted() throws IOException {
        return source.terminal() == null
                || recorded > 0
                || prompter() != null
                || source.stream().available() > 0;
    }

    private void recordChunk() {
        byte[] chunk = new byte[CHUNK];
        try {
            append(chunk, source.stream().read(chunk));
        } catch (IOException unreadable) {
            close();
        }
    }

    private synchronized void append(byte[] chunk, int length) {
        try {
            if (length < 0) {
                ended = true;
            } else if (!ended) {
                folder.write(recording, Arrays.copyOf(chunk, length), StandardOpenOption.APPEND);
                recorded += length;
            }
        } catch (IOException e) {
            failure = e;
            ended = true;
        }
        reading = false;
        notifyAll();
    }

    /** Throws if the runs have been given less than the input holds. */
    synchronized void requireWhole() throws IOException {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public synchronized void close() {
        ended = true;
        notifyAll();
    }
}
