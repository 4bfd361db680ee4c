package dev.unstack.regvm.execute;

import dev.unstack.regvm.execute.Exit.Ending;
import dev.unstack.regvm.unsafe.Threads;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What a program takes for its process: its streams, its shutdown hooks, its allowance of steps and its end. */
public final class GuestProcess implements Thread.UncaughtExceptionHandler {
    private static final long POLL_MILLIS = 20;
    private static final long STEPS_PER_GRANT = 4096;

    // In a shared process these stand in for the fields of System, and guest code reads them by offset.
    @SuppressWarnings("UnusedVariable")
    private volatile InputStream in;

    private volatile PrintStream out;
    private volatile PrintStream err;

    private final ExecutionContext vm;
    private final boolean isReal;
    private final AtomicLong stepsLeft;
    private final List<Thread> hooks = new ArrayList<>();
    private boolean isShuttingDown;
    private volatile @Nullable Throwable uncaught;
    private volatile @Nullable Exit exit;
    private @Nullable Runnable atEnd;

    GuestProcess(ExecutionContext vm, VmOptions options) {
        this.vm = vm;
        this.isReal = options.ownsProcess();
        this.in = options.in();
        this.out = options.out();
        this.err = options.err();
        this.stepsLeft = new AtomicLong(options.stepLimit());
    }

    Exit run(MainThread main) {
        try {
            Thread running = main.start();
            while (running != null && exit == null) {
                running.join(POLL_MILLIS);
                running = running.isAlive() ? running : anotherUserThread();
            }
            main.rethrowLaunchFailure();
            runHooks();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return end(Ending.CANCELLED, 1, e);
        }
        int status = uncaught == null ? 0 : 1;
        // The hooks of a real process have yet to run, and they are guest code too.
        return isReal && exit == null
                ? new Exit(Ending.FINISHED, status, uncaught, null)
                : end(Ending.FINISHED, status, null);
    }

    private @Nullable Thread anotherUserThread() {
        for (Thread thread :
                isReal ? Thread.getAllStackTraces().keySet() : vm.stacks().threads()) {
            if (thread.isAlive() && !thread.isDaemon() && thread != Thread.currentThread()) {
                return thread;
            }
        }
        return null;
    }

    /** Records the end, unless there has been one, and returns the one that counts. */
    private synchronized Exit end(Ending ending, int status, @Nullable Throwable cause) {
        Exit first = exit;
        if (first == null) {
            first = new Exit(ending, status, uncaught, cause);
            exit = first;
        }
        return first;
    }

    /** Stops the program from one of its threads. The caller throws the result. */
    public Halt stop(Ending ending, Throwable cause) {
        end(ending, 1, cause);
        while (isReal) {
            LockSupport.park();
        }
        return new Halt();
    }

    /** Stops a program that does what we cannot match. The caller throws the result. */
    public Halt refuse(String what) {
        return stop(Ending.REFUSED, new UnsupportedOperationException(what));
    }

    /** Waits until the program is stopped, which a shutdown hook can still bring about after {@code main} has ended. */
    public Exit awaitStop() throws InterruptedException {
        Exit known = exit;
        while (known == null) {
            Thread.sleep(POLL_MILLIS);
            known = exit;
        }
        return known;
    }

    boolean hasEnded() {
        return exit != null;
    }

    /** Unwinds the current thread if it has outlived a VM that shares its process. */
    public void requireRunning() {
        if (!isReal && hasEnded()) {
            throw new Halt();
        }
    }

    /** Hands a thread enough steps to pay its debt, and some to go on with. */
    long grantSteps(long debt) {
        long left = stepsLeft.addAndGet(-debt);
        if (left < 0 || hasEnded()) {
            long limit = vm.options().stepLimit();
            throw stop(Ending.STEP_LIMIT, new IllegalStateException("the limit of " + limit + " steps was reached"));
        }
        long advance = Math.min(left / 16, STEPS_PER_GRANT);
        stepsLeft.addAndGet(-advance);
        return debt + advance;
    }

    void mainThreadThrew(Throwable exception) {
        uncaught = exception;
    }

    /** The exception that has ended the main thread, if any has. */
    public @Nullable Throwable uncaught() {
        return uncaught;
    }

    /** What the JDK does with an uncaught exception, but on this VM's stream. */
    @Override
    public void uncaughtException(Thread thread, Throwable exception) {
        if (!hasEnded()) {
            err().print("Exception in thread \"" + thread.getName() + "\" ");
            exception.printStackTrace(err());
        }
    }

    public void exit(int status) {
        try {
            runHooks();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        halt(status);
    }

    public void halt(int status) {
        if (isReal) {
            if (atEnd != null) {
                atEnd.run();
            }
            Runtime.getRuntime().halt(status);
        }
        end(Ending.FINISHED, status, null);
        throw new Halt();
    }

    void atEnd(Runnable action) {
        atEnd = action;
        Threads.afterShutdownHooks(action);
    }

    private void runHooks() throws InterruptedException {
        boolean isFirst;
        synchronized (this) {
            isFirst = !isShuttingDown && !hasEnded();
            isShuttingDown = true;
        }
        if (isFirst) {
            for (Thread hook : hooks) {
                hook.start();
            }
        }
        for (Thread hook : hooks) {
            while (hook.isAlive() && !hasEnded()) {
                hook.join(POLL_MILLIS);
            }
        }
    }

    public synchronized void addShutdownHook(Thread hook) {
        requireNotShuttingDown();
        if (hook.isAlive()) {
            throw new IllegalArgumentException("Hook already running");
        } else if (hooks.contains(hook)) {
            throw new IllegalArgumentException("Hook previously registered");
        }
        hooks.add(hook);
    }

    public synchronized boolean removeShutdownHook(Thread hook) {
        requireNotShuttingDown();
        return hooks.remove(hook);
    }

    private void requireNotShuttingDown() {
        if (isShuttingDown) {
            throw new IllegalStateException("Shutdown in progress");
        }
    }

    public PrintStream out() {
        return isReal ? System.out : out;
    }

    public PrintStream err() {
        return isReal ? System.err : err;
    }

    public void setIn(InputStream stream) {
        in = stream;
    }

    public void setOut(PrintStream stream) {
        out = stream;
    }

    public void setErr(PrintStream stream) {
        err = stream;
    }

    public void close() {
        if (!isReal) {
            end(Ending.CANCELLED, 1, null);
            for (Thread thread : vm.stacks().ownThreads()) {
                thread.interrupt();
            }
        }
    }
}
