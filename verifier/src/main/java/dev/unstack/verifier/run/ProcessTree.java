package dev.unstack.verifier.run;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A child process and all that it starts. Closing it ends them, and so does the end of this JVM. */
final class ProcessTree implements AutoCloseable {
    private static final long POLL_MILLISECONDS = 100;

    private static final long MILLISECONDS_FOR_A_SIGNAL = 500;
    /** The statuses for SIGHUP, SIGINT, SIGKILL and SIGTERM. */
    private static final Set<Integer> ENDED_BY_SIGNAL = Set.of(129, 130, 137, 143);

    private final Process root;
    private final Thread reaper = new Thread(this::kill);

    // A process whose parent has ended is no one's descendant any more, so they are noted while they can be found.
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    ProcessTree(ProcessBuilder builder) throws IOException {
        root = builder.start();
        try {
            Runtime.getRuntime().addShutdownHook(reaper);
        } catch (IllegalStateException shuttingDown) {
            // A command that is saving its work closes this itself.
        }
    }

    Process root() {
        return root;
    }

    /** Waits a moment, and says whether the child has ended. */
    boolean awaitBriefly() throws InterruptedException {
        if (root.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            if (ENDED_BY_SIGNAL.contains(root.exitValue())) {
                // Ctrl-C reaches this JVM too, and its interrupt must come before the child's end is judged.
                Thread.sleep(MILLISECONDS_FOR_A_SIGNAL);
            }
            return true;
        }
        return false;
    }

    /** Reads the state of every process on the machine, so it is only for a child that may have started some. */
    void noteDescendants() {
        descendants.removeIf(process -> !process.isAlive());
        if (root.isAlive()) {
            root.descendants().forEach(descendants::add);
        }
    }

    void kill() {
        if (root.isAlive()) {
            noteDescendants();
            root.toHandle().destroyForcibly();
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        root.onExit().join();
    }

    @Override
    public void close() {
        kill();
        try {
            Runtime.getRuntime().removeShutdownHook(reaper);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running already.
        }
    }
}
