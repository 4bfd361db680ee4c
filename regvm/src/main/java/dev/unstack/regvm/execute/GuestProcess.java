package dev.unstack.regvm.execute;

import dev.unstack.regvm.execute.Exit.Ending;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What a program takes for its process: its allowance of steps and its end. It may be a real one, or share one. */
public abstract sealed class GuestProcess permits OwnProcess, SharedProcess {
    private static final long STEPS_PER_GRANT = 4096;

    final ExecutionContext vm;

    private final AtomicLong stepsLeft;
    private volatile @Nullable Throwable uncaught;
    private volatile @Nullable Exit exit;

    GuestProcess(ExecutionContext vm) {
        this.vm = vm;
        this.stepsLeft = new AtomicLong(vm.options().stepLimit());
    }

    /** The standard error of the program. */
    public abstract PrintStream err();

    public abstract void setIn(InputStream stream);

    abstract Exit run(MainThread main);

    /** What becomes of a thread that has found the program to be stopped. */
    abstract void stopped(Exit how);

    /** Whether the threads that still run are to unwind. */
    abstract boolean isAbandoned();

    /** Stops the program from one of its threads. The caller throws the result. */
    public final Halt stop(Ending ending, Throwable cause) {
        vm.keepHostTrace(cause);
        stopped(end(ending, 1, cause));
        return new Halt();
    }

    /** Stops a program that does what we cannot match. The caller throws the result. */
    public final Halt refuse(String what) {
        return stop(Ending.REFUSED, new UnsupportedOperationException(what));
    }

    /** Records the end, unless there has been one, and returns the one that counts. */
    final synchronized Exit end(Ending ending, int status, @Nullable Throwable cause) {
        Exit first = exit;
        if (first == null) {
            first = new Exit(ending, status, uncaught, cause);
            exit = first;
        }
        return first;
    }

    final boolean hasEnded() {
        return exit != null;
    }

    /** Unwinds the current thread if it has outlived a VM that shares its process. */
    public final void requireRunning() {
        if (isAbandoned()) {
            throw new Halt();
        }
    }

    /** Hands a thread enough steps to pay its debt, and some to go on with. */
    final long grantSteps(long debt) {
        long left = stepsLeft.addAndGet(-debt);
        if (left < 0 || hasEnded()) {
            long limit = vm.options().stepLimit();
            throw stop(Ending.STEP_LIMIT, new IllegalStateException("the limit of " + limit + " steps was reached"));
        }
        long advance = Math.min(left / 16, STEPS_PER_GRANT);
        stepsLeft.addAndGet(-advance);
        return debt + advance;
    }

    final void mainThreadThrew(Throwable exception) {
        uncaught = exception;
    }

    /** The exception that has ended the main thread, if any has. */
    public final @Nullable Throwable uncaught() {
        return uncaught;
    }

    /** The status of a program that ends because its threads have. */
    final int naturalStatus() {
        return uncaught == null ? 0 : 1;
    }
}
