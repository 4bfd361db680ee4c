package dev.unstack.regvm.execute;

import dev.unstack.regvm.unsafe.Threads;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.BadInputException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread on which a program starts. */
public final class MainThread implements Runnable {
    private static final ThreadLocal<Thread> STARTING = new ThreadLocal<>();

    private final ExecutionContext vm;
    private final Runnable task;
    private final Thread launcher = Thread.currentThread();
    private volatile boolean isDone;
    private volatile @Nullable BadInputException launchFailure;

    MainThread(ExecutionContext vm, Runnable task) {
        this.vm = vm;
        this.task = task;
    }

    /** Whether this is the frame under {@code main}, where a guest's stack trace ends. */
    public static boolean isBottom(StackTraceElement frame) {
        return frame.getClassName().equals(MainThread.class.getName());
    }

    void start() {
        var thread = new Thread(null, this, "main");
        thread.setDaemon(false);
        thread.setContextClassLoader(vm.loader());
        vm.stacks().adopt(thread);
        STARTING.set(thread);
        try {
            thread.start();
        } finally {
            STARTING.remove();
        }
    }

    /** Whether this thread is starting that one as the main thread of a VM, which has taken it on already. */
    public static boolean isStarting(Thread thread) {
        return STARTING.get() == thread;
    }

    boolean isDone() {
        return isDone;
    }

    void rethrowLaunchFailure() {
        BadInputException failure = launchFailure;
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void run() {
        vm.stacks().becomeMainThread();
        if (vm.options().ownsProcess()) {
            Threads.takePlaceOf(launcher);
        }
        try {
            task.run();
        } catch (BadInputException e) {
            launchFailure = e;
        } catch (Halt ended) {
            // The process has recorded why.
        } catch (Throwable e) {
            vm.adopt(e);
            vm.process().mainThreadThrew(e);
            throw Throwables.rethrow(e);
        } finally {
            isDone = true;
            LockSupport.unpark(launcher);
        }
    }
}
