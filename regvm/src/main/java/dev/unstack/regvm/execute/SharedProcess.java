package dev.unstack.regvm.execute;

import dev.unstack.regvm.execute.Exit.Ending;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A process in play, inside somebody else's: the program has streams, shutdown hooks and an end of its own. */
public final class SharedProcess extends GuestProcess implements Thread.UncaughtExceptionHandler {
    private static final long FIRST_WAIT_NANOS = 20_000;
    private static final long LONGEST_WAIT_NANOS = 10_000_000;

    // These stand in for the fields of System, and guest code reads them by offset.
    @SuppressWarnings("UnusedVariable")
    private volatile InputStream in;

    private volatile PrintStream out;
    private volatile PrintStream err;

    private final List<Thread> hooks = new ArrayList<>();
    private boolean isShuttingDown;

    SharedProcess(ExecutionContext vm) {
        super(vm);
        this.in = vm.options().in();
        this.out = vm.options().out();
        this.err = vm.options().err();
    }

    @Override
    Exit run(MainThread main) {
        try {
            main.start();
            while (!main.isDone() && !hasEnded()) {
                pause(LONGEST_WAIT_NANOS);
            }
            for (long nanos = FIRST_WAIT_NANOS; !hasEnded() && vm.stacks().hasUserThread(); ) {
                nanos = pause(nanos);
            }
            main.rethrowLaunchFailure();
            runHooks();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return end(Ending.CANCELLED, 1, e);
        }
        return end(Ending.FINISHED, naturalStatus(), null);
    }

    /** Waits, and returns how long to wait next. To join a thread would take its monitor, and its notifications. */
    private static long pause(long nanos) throws InterruptedException {
        LockSupport.parkNanos(nanos);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return Math.min(2 * nanos, LONGEST_WAIT_NANOS);
    }

    @Override
    void stopped(Exit how) {
        // The thread unwinds.
    }

    @Override
    boolean isAbandoned() {
        return hasEnded();
    }

    /** What the JDK does with an uncaught exception, but on this VM's stream. */
    @Override
    public void uncaughtException(Thread thread, Throwable exception) {
        if (!hasEnded()) {
            err.print("Exception in thread \"" + thread.getName() + "\" ");
            exception.printStackTrace(err);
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
        end(Ending.FINISHED, status, null);
        throw new Halt();
    }

    private void runHooks() throws InterruptedException {
        boolean isFirst;
        synchronized (this) {
            isFirst = !isShuttingDown && !hasEnded();
            isShuttingDown = true;
        }
        if (isFirst) {
            for (Thread hook : hooks) {
                vm.stacks().adopt(hook);
                hook.start();
            }
        }
        for (Thread hook : hooks) {
            for (long nanos = FIRST_WAIT_NANOS; hook.isAlive() && !hasEnded(); ) {
                nanos = pause(nanos);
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
        return out;
    }

    @Override
    public PrintStream err() {
        return err;
    }

    @Override
    public void setIn(InputStream stream) {
        in = stream;
    }

    public void setOut(PrintStream stream) {
        out = stream;
    }

    public void setErr(PrintStream stream) {
        err = stream;
    }

    /** Ends the program if it still runs, and makes each of its threads unwind. */
    public void close() {
        end(Ending.CANCELLED, 1, null);
        boolean anyLives = false;
        for (Thread thread : vm.stacks().ownThreads()) {
            if (thread.isAlive()) {
                anyLives = true;
                thread.interrupt();
            }
        }
        // A dispatch loop looks at nothing but opcodes, so a loop that calls nothing is stopped through those.
        for (Code code : anyLives ? vm.executions() : List.<Code>of()) {
            for (int index = 0; index < code.instructionCount(); index++) {
                code.operation(index).opcode = Operation.GENERAL;
            }
        }
    }
}
