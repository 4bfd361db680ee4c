package dev.unstack.verifier.compare;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A child process and all that it starts. Closing it ends them, and so does the end of this JVM. */
public final class ProcessTree implements AutoCloseable {
    private static final long POLL_MILLISECONDS = 100;

    private final Process root;
    private final Thread reaper = new Thread(this::kill);

    // A process whose parent has ended is no one's descendant any more, so they are noted while they can be found.
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    public ProcessTree(ProcessBuilder builder) throws IOException {
        root = builder.start();
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    public Process root() {
        return root;
    }

    /** Waits a moment, and says whether the child has ended. */
    public boolean awaitBriefly() throws InterruptedException {
        if (root.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            return true;
        }
        descendants.removeIf(process -> !process.isAlive());
        root.descendants().forEach(descendants::add);
        return false;
    }

    private void kill() {
        if (root.isAlive()) {
            root.descendants().forEach(descendants::add);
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
