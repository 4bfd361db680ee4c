package dev.unstack.verifier.trial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.trial.Result.Ending;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A real JVM of the user's choice. Starting one for each small program would take most of a campaign's time, so each
 * thread talks to a {@link JvmServer} that lives until it crashes or hangs. It calls methods that take no arguments.
 */
public final class RemoteJvm implements Machine, AutoCloseable {
    private record Connection(Process process, DataOutputStream requests, BufferedReader replies) {}

    private static final int KEPT_COMPLAINT_CHARS = 10_000;

    private final List<String> command;
    private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();

    /** Takes the words that start {@link JvmServer} on the chosen JVM. */
    public RemoteJvm(List<String> command) {
        this.command = List.copyOf(command);
    }

    @Override
    public String name() {
        return JAVA;
    }

    @Override
    public Result run(Subject subject, Budget budget) {
        if (!(subject.entry() instanceof Entry.Call call) || !(subject.classes() instanceof ClassFiles classes)) {
            throw new IllegalArgumentException("a server calls only a method of classes that are in memory");
        }
        Connection connection = connect();
        boolean isSound = false;
        try {
            Result result = Deadline.within(budget.time(), () -> exchange(connection, call, classes));
            isSound = result.isComplete();
            return result;
        } finally {
            if (isSound) {
                idle.add(connection);
            } else {
                connection.process.destroyForcibly();
            }
        }
    }

    private Connection connect() {
        Connection waiting = idle.poll();
        if (waiting != null) {
            return waiting;
        }
        try {
            // Standard output is where a JVM writes the logs that its options ask for.
            Process process =
                    new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).start();
            return new Connection(
                    process,
                    new DataOutputStream(process.getOutputStream()),
                    new BufferedReader(new InputStreamReader(process.getErrorStream(), ISO_8859_1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Result exchange(Connection connection, Entry.Call call, ClassFiles classes)
            throws IOException, InterruptedException {
        StringBuilder complaints = new StringBuilder();
        try {
            JvmServer.writeRequest(connection.requests, call.method(), classes);
        } catch (IOException alreadyGone) {
            complaints.append(alreadyGone.getMessage()).append('\n');
        }
        for (String line = connection.replies.readLine(); line != null; line = connection.replies.readLine()) {
            Result result = JvmServer.parseReply(line);
            if (result != null) {
                return result;
            } else if (complaints.length() < KEPT_COMPLAINT_CHARS) {
                complaints.append(line).append('\n');
            }
        }
        return new Result(Ending.FAILED, "exit status " + connection.process.waitFor(), "", complaints.toString());
    }

    @Override
    public void close() {
        idle.forEach(connection -> connection.process.destroyForcibly());
        idle.clear();
    }
}
