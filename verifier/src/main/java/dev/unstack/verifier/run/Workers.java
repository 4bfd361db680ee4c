package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Starts {@link Worker}s and talks to them. One that crashes or hangs is replaced. Threads may share this. */
final class Workers implements AutoCloseable {
    private static final int KEPT_COMPLAINT_CHARS = 10_000;
    /** A worker is given this long beyond a run's limit to start, and to say by itself that the limit was reached. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final Messages messages;
    private final Map<List<String>, Queue<Connection>> idle = new ConcurrentHashMap<>();

    Workers(Messages messages) {
        this.messages = messages;
    }

    /** One run, in a worker that stays up for the next unless the run may have damaged it. */
    Outcome run(List<String> command, Worker.Request request, Worker.Run job) {
        Limits limits = job.limits();
        Queue<Connection> waiting = idle.computeIfAbsent(command, unused -> new ConcurrentLinkedQueue<>());
        Connection connection = Objects.requireNonNullElseGet(waiting.poll(), () -> new Connection(command));
        boolean isSound = false;
        try {
            Outcome outcome = Deadline.within(
                            limits.time().plus(GRACE),
                            () -> connection.exchange(request, job).orElseGet(connection::crash))
                    .orElseGet(() -> Outcome.outOfTime(limits.time()));
            isSound = outcome.ending() != Ending.OUT_OF_TIME
                    && connection.process.root().isAlive();
            return outcome;
        } finally {
            if (isSound) {
                waiting.add(connection);
            } else {
                connection.close();
            }
        }
    }

    /** A job in a worker of its own. */
    <R> Optional<R> performAlone(List<String> command, Worker.Request request, Job<R> job, Duration time) {
        try (Connection connection = new Connection(command)) {
            return Deadline.within(time, () -> connection.exchange(request, job))
                    .flatMap(result -> result);
        }
    }

    @Override
    public void close() {
        idle.values().forEach(waiting -> waiting.forEach(Connection::close));
        idle.clear();
    }

    private final class Connection implements AutoCloseable {
        final ProcessTree process;
        private final PrintStream jobs;
        private final BufferedReader replies;
        private final StringBuilder complaints = new StringBuilder();

        Connection(List<String> command) {
            try {
                // Standard output is where a JVM writes the logs that its options ask for.
                process = new ProcessTree(new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            jobs = new PrintStream(process.root().getOutputStream(), false, UTF_8);
            replies = process.root().errorReader(UTF_8);
        }

        /** Gives nothing if the worker has ended. */
        <R> Optional<R> exchange(Worker.Request request, Job<R> job) {
            complaints.setLength(0);
            jobs.println(messages.toJson(request) + "\n" + job.getClass().getName() + "\n" + messages.toJson(job));
            jobs.flush();
            try {
                for (String line = replies.readLine(); line != null; line = replies.readLine()) {
                    int mark = line.indexOf(Worker.MARK);
                    if (mark >= 0) {
                        return Optional.of(
                                messages.fromJson(line.substring(mark + Worker.MARK.length()), job.resultType()));
                    } else if (line.startsWith(Worker.FAILURE_MARK)) {
                        throw new UncheckedIOException(new IOException(line.substring(Worker.FAILURE_MARK.length())));
                    } else if (complaints.length() < KEPT_COMPLAINT_CHARS) {
                        complaints.append(line).append('\n');
                    }
                }
            } catch (IOException | JsonParseException torn) {
                complaints.append(torn.getMessage());
            }
            return Optional.empty();
        }

        Outcome crash() {
            process.kill();
            return Outcome.of(Ending.FAILED, "exit status " + process.root().exitValue())
                    .printing(Output.NONE, Output.of(complaints.toString()));
        }

        @Override
        public void close() {
            process.close();
        }
    }
}
