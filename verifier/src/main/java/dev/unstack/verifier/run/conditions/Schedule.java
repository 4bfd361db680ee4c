package dev.unstack.verifier.run.conditions;

import static dev.unstack.verifier.run.conditions.ProgramThreads.isWorker;
import static dev.unstack.verifier.run.conditions.ProgramThreads.receiverOf;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Throwables;
import java.lang.Thread.State;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Forces one of two opposite orders on the program's threads. A race that ends the same way in every natural run, if
 * only because one JVM is faster than another, ends otherwise in one of them. Both orders are legal.
 */
final class Schedule {
    /** A thread counts as blocked once it is found so this many times in a row, a millisecond apart. */
    private static final int POLLS = 3;

    /** No thread is held once this many times the patience has passed since the first was. */
    private static final int LONG_HOLDS = 3;

    private final Variation variation;
    private final long patience;
    private final AtomicLong firstHold = new AtomicLong();
    private final ThreadGroup systemGroup = rootGroup();

    /** The threads that the program takes to have started, the newest first. */
    private final Deque<Held> held = new ConcurrentLinkedDeque<>();

    Schedule(Conditions conditions) {
        variation = conditions.variation();
        patience = TimeUnit.MILLISECONDS.toNanos(conditions.patienceMillis());
    }

    List<Patch> patches() {
        if (variation == Variation.NEW_THREADS_FIRST) {
            return List.of(Patch.after("java.lang.Thread", "start(", this::letRun));
        } else if (variation == Variation.NEW_THREADS_LAST) {
            return List.of(
                    Patch.before("java.lang.Thread", "start(", this::holdBack),
                    Patch.before("java.lang.Thread", "isAlive(", call -> answerIfHeld(call, true)),
                    Patch.before("java.lang.Thread", "getState(", call -> answerIfHeld(call, State.RUNNABLE)));
        }
        return List.of();
    }

    /** On JDK 17 the starter holds the monitor of the new thread here, which that needs in order to end. */
    private void letRun(Invocation call) {
        Thread started = receiverOf(call);
        if (isWorker(started)) {
            await(() -> started.getState() != State.RUNNABLE, started);
        }
    }

    private void holdBack(Invocation call) throws ReflectiveOperationException {
        Thread thread = receiverOf(call);
        if (isWorker(thread) && !(Thread.currentThread() instanceof Held) && thread.getState() == State.NEW) {
            var holder = new Held(thread, call.argumentCount() == 0 ? null : call.argument(0));
            held.push(holder);
            holder.start();
            call.returns(null);
        }
    }

    @SuppressWarnings("ReferenceEquality") // a program's thread may override equals
    private void answerIfHeld(Invocation call, Object answer) {
        Thread thread = receiverOf(call);
        for (Held holder : held) {
            if (holder.thread == thread && holder.isHolding && Thread.currentThread() != holder) {
                call.returns(answer);
            }
        }
    }

    /** Waits for a condition to last, by waiting on an object, whose monitor is free meanwhile. */
    private void await(BooleanSupplier condition, Object monitor) {
        long start = System.nanoTime();
        firstHold.compareAndSet(0, start);
        long limit = Math.min(patience, firstHold.get() + LONG_HOLDS * patience - start);
        synchronized (monitor) {
            try {
                for (int polls = 0; polls < POLLS && System.nanoTime() - start < limit; ) {
                    monitor.wait(1);
                    polls = condition.getAsBoolean() ? polls + 1 : 0;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = Objects.requireNonNull(Thread.currentThread().getThreadGroup());
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    /** Stands in for a thread that is held back, and so keeps the JVM alive if that would. */
    private final class Held extends Thread {
        private final Thread thread;
        private final Thread starter = Thread.currentThread();
        private final MethodHandle start;
        private volatile boolean isHolding = true;

        /** From JDK 19, a pool starts its threads in a container. */
        Held(Thread thread, @Nullable Object container) throws ReflectiveOperationException {
            super(systemGroup, null, "unstack schedule", 0, false);
            this.thread = thread;
            setDaemon(thread.isDaemon());
            MethodType type = container == null
                    ? MethodType.methodType(void.class)
                    : MethodType.methodType(void.class, Class.forName("jdk.internal.vm.ThreadContainer"));
            MethodHandle bound = Handles.trustedLookup()
                    .findSpecial(Thread.class, "start", type, Thread.class)
                    .bindTo(thread);
            start = container == null ? bound : bound.bindTo(container);
        }

        @Override
        public void run() {
            try {
                await(() -> equals(held.peek()) && isIdle(starter), this);
                start.invoke();
                isHolding = false;
                await(() -> thread.getState() != State.RUNNABLE, this);
            } catch (Throwable e) {
                throw Throwables.rethrow(e);
            } finally {
                held.remove(this);
            }
        }

        /** A wait with a timeout does not count: it may run out on a slower engine. */
        private static boolean isIdle(Thread thread) {
            State state = thread.getState();
            return state != State.RUNNABLE && state != State.TIMED_WAITING;
        }
    }
}
