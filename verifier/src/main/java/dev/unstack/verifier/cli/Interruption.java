package dev.unstack.verifier.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets a long command save what it has when it is sent Ctrl-C or SIGTERM: the JVM waits until this is closed. */
final class Interruption implements AutoCloseable {
    private static final long SECONDS_OF_GRACE = 30;

    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook = new Thread(this::awaitFinish, "interruption");
    private volatile boolean isRequested;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean isRequested() {
        return isRequested;
    }

    private void awaitFinish() {
        isRequested = true;
        try {
            finished.await(SECONDS_OF_GRACE, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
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
