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

    private final ExecutionContext vm;

    @SuppressWarnings("ThreadLocalUsage") // a thread has a stack in each VM, and the value holds on to nothing
    private final ThreadLocal<WeakReference<CallStack>> current = new ThreadLocal<>();

    private final WeakIdentityMap<Thread, CallStack> stacks = new WeakIdentityMap<>();

    /** The stack size that the guest asked for, for each thread that it made itself. */
    private final WeakIdentityMap<Thread, Long> ownThreads = new WeakIdentityMap<>();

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
        WeakReference<CallStack> known = current.get();
        CallStack stack = known == null ? null : known.get();
        return stack != null ? stack : create();
    }

    private synchronized CallStack create() {
        Thread thread = Thread.currentThread();
        CallStack stack = stacks.get(thread);
        if (stack == null) {
            Long asked = ownThreads.get(thread);
            long size = asked == null ? vm.options().stackSize() : asked;
            stack = new CallStack(vm, (int) (Math.min(size, MAX_STACK_SIZE) / BYTES_PER_FRAME));
            stacks.add(thread, stack);
        }
        current.set(new WeakReference<>(stack));
        return stack;
    }

    void becomeMainThread() {
        mainStack = create();
        mainThread = Thread.currentThread();
    }

    public synchronized @Nullable CallStack of(Thread thread) {
        return stacks.get(thread);
    }

    /** Takes on a thread that the guest has made and not yet started. */
    public synchronized void adopt(Thread thread) {
        long asked = Threads.stackSizeOf(thread);
        long size = Math.min(asked > 0 ? asked : vm.options().stackSize(), MAX_STACK_SIZE);
        if (!ownThreads.add(thread, size)) {
            return;
        }
        Threads.setStackSize(thread, 4 * size + vm.engine().hostHeadroom());
        if (!vm.options().ownsProcess()) {
            thread.setUncaughtExceptionHandler(vm.process());
        }
    }

    synchronized List<Thread> ownThreads() {
        return ownThreads.keys();
    }

    /** The guest's own threads, and the JDK's that are running guest code just now. */
    synchronized List<Thread> threads() {
        List<Thread> threads = ownThreads();
        for (Thread thread : stacks.keys()) {
            CallStack stack = stacks.get(thread);
            if (stack != null && stack.entries() > 0) {
                threads.add(thread);
            }
        }
        return threads;
    }
}
