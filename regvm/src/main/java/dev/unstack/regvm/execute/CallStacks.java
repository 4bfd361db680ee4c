package dev.unstack.regvm.execute;

import dev.unstack.regvm.unsafe.Threads;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call stack of each thread that has run code of one VM. No thread keeps the VM alive through this. */
public final class CallStacks {
    /** What a small frame of HotSpot's takes, so that a program that fits its stack on {@code java} fits ours. */
    private static final int BYTES_PER_FRAME = 32;

    private static final long MAX_STACK_SIZE = 1L << 30;

    /** The stack that a thread has used last, in any VM. */
    private static final ThreadLocal<WeakReference<CallStack>> LATEST = new ThreadLocal<>();

    private final ExecutionContext vm;

    private final WeakIdentityMap<Thread, CallStack> stacks = new WeakIdentityMap<>();

    /** The stack size that was asked for, for each thread that the program has started. */
    private final WeakIdentityMap<Thread, Long> ownThreads = new WeakIdentityMap<>();

    private long threadsStarted;
    private boolean hasStack;

    // Most programs have one thread, which is spared the thread-local. A race reads null or another's, and misses.
    private @Nullable Thread mainThread;
    private @Nullable CallStack mainStack;

    CallStacks(ExecutionContext vm) {
        this.vm = vm;
    }

    public CallStack current() {
        CallStack main = mainStack;
        if (main != null && Thread.currentThread() == mainThread) {
            return main;
        }
        CallStack stack = latest();
        return stack != null && stack.vm == vm ? stack : create();
    }

    /** The stack that this thread has used last, if its VM is still there. */
    public static @Nullable CallStack latest() {
        WeakReference<CallStack> known = LATEST.get();
        return known == null ? null : known.get();
    }

    private synchronized CallStack create() {
        Thread thread = Thread.currentThread();
        CallStack stack = stacks.get(thread);
        if (stack == null) {
            Long asked = ownThreads.get(thread);
            long size = asked == null ? vm.options().stackSize() : asked;
            stack = new CallStack(vm, (int) (Math.min(size, MAX_STACK_SIZE) / BYTES_PER_FRAME), !hasStack);
            hasStack = true;
            stacks.add(thread, stack);
        }
        LATEST.set(new WeakReference<>(stack));
        return stack;
    }

    void becomeMainThread() {
        mainStack = create();
        mainThread = Thread.currentThread();
    }

    /** A glimpse from another thread, which may be out of date. */
    boolean isMainThreadOutsideInterpreter() {
        CallStack main = mainStack;
        Frame top = main == null ? null : main.top;
        return top != null && top.depth > 0 && (top.isCallingHost || top.isSetAside());
    }

    public synchronized @Nullable CallStack of(Thread thread) {
        return stacks.get(thread);
    }

    /** Takes on a thread that is about to start, for the program or for the JDK on its behalf. */
    public void adopt(Thread thread) {
        long asked = Threads.stackSizeOf(thread);
        long size = Math.min(asked > 0 ? asked : vm.options().stackSize(), MAX_STACK_SIZE);
        synchronized (this) {
            if (!ownThreads.add(thread, size)) {
                return;
            }
            threadsStarted++;
        }
        Threads.setStackSize(thread, 4 * size + vm.engine().hostHeadroom());
        if (vm.process() instanceof SharedProcess shared && !Threads.hasOwnHandler(thread)) {
            ThreadGroup group = thread.getThreadGroup();
            if (group != null && group.getClass() == ThreadGroup.class) {
                thread.setUncaughtExceptionHandler(shared);
            }
        }
    }

    /** Whether a thread that the program has started is alive and no daemon. */
    boolean hasUserThread() {
        long before;
        do {
            before = threadsStarted();
            // A thread that is counted but not yet alive when it is looked at is alive once its starter has ended.
            for (int look = 0; look < 2; look++) {
                if (anyUserThread()) {
                    return true;
                }
            }
        } while (threadsStarted() != before);
        return false;
    }

    private boolean anyUserThread() {
        for (Thread thread : ownThreads()) {
            if (thread.isAlive() && !thread.isDaemon()) {
                return true;
            }
        }
        return false;
    }

    /** The main thread counts. */
    synchronized long threadsStarted() {
        return threadsStarted;
    }

    synchronized List<Thread> ownThreads() {
        return ownThreads.keys();
    }
}
