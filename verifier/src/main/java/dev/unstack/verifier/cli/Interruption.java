package dev.unstack.verifier.cli;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets a command tidy up, or save what it has, when it is sent Ctrl-C or SIGTERM: the JVM waits until this is closed.
 */
final class Interruption implements AutoCloseable {
    private static final long SECONDS_OF_GRACE = 300;

    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook = new Thread(this::awaitFinish, "interruption");
    private @Nullable Thread victim;
    private volatile boolean isRequested;

    /** For a command that looks at {@link #isRequested} now and then. */
    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** For a command that is to drop what it does: its thread is interrupted. */
    static Interruption ofThisThread() {
        Interruption interruption = new Interruption();
        synchronized (interruption) {
            interruption.victim = Thread.currentThread();
        }
        return interruption;
    }

    /** From here on the command looks for itself. */
    synchronized void spareThread() {
        victim = null;
        requireNone();
    }

    boolean isRequested() {
        return isRequested;
    }

    void requireNone() {
        if (isRequested) {
            throw new CancellationException("interrupted");
        }
    }

    private void awaitFinish() {
        synchronized (this) {
            isRequested = true;
            if (victim != null) {
                victim.interrupt();
            }
        }
        try {
            finished.await(SECONDS_OF_GRACE, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether the JVM has been told to end. What fails after that is no news to the user. */
    static boolean isUnderWay() {
        try {
            Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
            return false;
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }

    @Override
    public void close() {
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            isRequested = true;
        }
    }
}
