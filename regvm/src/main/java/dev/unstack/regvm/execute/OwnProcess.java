package dev.unstack.regvm.execute;

import dev.unstack.regvm.execute.Exit.Ending;
import dev.unstack.regvm.unsafe.Threads;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A process that is the program's alone. Its streams, shutdown hooks and end are the host's: the thread that launches
 * the program waits for its main thread, and must then {@link #leave} its own {@code main}, so that the host waits for
 * the others.
 */
public final class OwnProcess extends GuestProcess {
    private static final AtomicBoolean HAS_RUN_MAIN = new AtomicBoolean();

    private final AtomicReference<@Nullable Runnable> atEnd = new AtomicReference<>();
    private final AtomicReference<@Nullable ToIntFunction<Exit>> onStop = new AtomicReference<>();
    private volatile @Nullable Thread launcher;

    OwnProcess(ExecutionContext vm) {
        super(vm);
    }

    /**
     * The last thing that the launching thread does in its {@code main}. If a program has run, the host ends the
     * process once only daemons are left. The status can then be only 0 or 1, as that of {@code java} is.
     */
    public static void leave(int status) {
        if (!HAS_RUN_MAIN.get()) {
            System.exit(status);
        } else if (status != 0) {
            Thread.currentThread().setUncaughtExceptionHandler((thread, reportedAlready) -> {});
            throw new Halt();
        }
    }

    /** Runs an action as the process ends, after the guest's shutdown hooks, or when the guest halts it. */
    public void atEnd(Runnable action) {
        if (atEnd.getAndSet(action) == null) {
            Threads.afterShutdownHooks(new LastHook());
        }
    }

    /** Says how to report that the VM has stopped the program. The process halts with the status that this gives. */
    public void onStop(ToIntFunction<Exit> report) {
        onStop.set(report);
    }

    /** The thread that is ours, and that the program is not to see. */
    public @Nullable Thread launcher() {
        return launcher;
    }

    @Override
    public PrintStream err() {
        return System.err;
    }

    @Override
    public void setIn(InputStream stream) {
        System.setIn(stream);
    }

    @Override
    Exit run(MainThread main) {
        launcher = Thread.currentThread();
        main.start();
        StartUp.await(vm, main);
        while (!main.isDone()) {
            LockSupport.park();
            Thread.interrupted();
        }
        main.rethrowLaunchFailure();
        HAS_RUN_MAIN.set(true);
        return new Exit(Ending.FINISHED, naturalStatus(), uncaught(), null);
    }

    /** The process is about to end, in whatever way. */
    public void ending() {
        Runnable action = atEnd.getAndSet(null);
        if (action != null && !hasEnded()) {
            action.run();
        }
    }

    @Override
    void stopped(Exit how) {
        // Of several threads that find this, the first halts the process while the others wait.
        synchronized (onStop) {
            int status = how.status();
            try {
                ToIntFunction<Exit> report = onStop.get();
                status = report == null ? status : report.applyAsInt(how);
            } finally {
                Threads.halt(status);
            }
        }
    }

    @Override
    boolean isAbandoned() {
        return false;
    }

    private final class LastHook implements Runnable {
        @Override
        public void run() {
            ending();
        }
    }
}
