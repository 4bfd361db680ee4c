package dev.unstack.verifier.grade;

import dev.unstack.regvm.unsafe.Threads;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Limits the time that a submission's own code takes. It counts processor time, and time asleep or blocked. Waiting for
 * a processor does not count, so the load on the machine decides nothing.
 */
final class Watchdog {
    private static final long MILLIS_BETWEEN_LOOKS = 100;
    private static final int LIMITS_IN_ALL = 12;
    private static final int MOST_FRAMES = 12;

    /** A call that is under way. */
    private static final class Call {
        final Supplier<String> place;
        final long startNanos;
        volatile long idleNanos;

        Call(Supplier<String> place, long startNanos) {
            this.place = place;
            this.startNanos = startNanos;
        }
    }

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Map<Thread, Call> calls = new ConcurrentHashMap<>();
    private final AtomicLong spentNanos = new AtomicLong();
    private final Duration limit;
    private final Consumer<Grade> onLate;
    private final Runnable onOutOfMemory;

    /** Starts to watch. Neither action is expected to return. */
    Watchdog(Duration limit, Consumer<Grade> onLate, Runnable onOutOfMemory) {
        this.limit = limit;
        this.onLate = onLate;
        this.onOutOfMemory = onOutOfMemory;
        TimerTask look = new TimerTask() {
            @Override
            public void run() {
                try {
                    calls.forEach(Watchdog.this::inspect);
                } catch (OutOfMemoryError e) {
                    onOutOfMemory.run();
                }
            }
        };
        new Timer("watchdog", true).schedule(look, MILLIS_BETWEEN_LOOKS, MILLIS_BETWEEN_LOOKS);
    }

    /** Runs code of the submission's. The place ends a sentence, as in "on Demo.sum(I)I". */
    <T> T call(Supplier<String> place, Supplier<T> work) {
        Call call = new Call(place, threads.getCurrentThreadCpuTime());
        calls.put(Thread.currentThread(), call);
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            onOutOfMemory.run();
            throw e;
        } finally {
            calls.remove(Thread.currentThread());
            long nanos = threads.getCurrentThreadCpuTime() - call.startNanos + call.idleNanos;
            if (spentNanos.addAndGet(nanos) / LIMITS_IN_ALL > limit.toNanos()) {
                onLate.accept(Grade.wrong("it takes more than " + seconds(LIMITS_IN_ALL) + " in all", List.of()));
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only this thread writes
    private void inspect(Thread thread, Call call) {
        if (thread.getState() != Thread.State.RUNNABLE || isInNativeCode(thread)) {
            call.idleNanos += TimeUnit.MILLISECONDS.toNanos(MILLIS_BETWEEN_LOOKS);
        }
        if (threads.getThreadCpuTime(Threads.realIdOf(thread)) - call.startNanos + call.idleNanos > limit.toNanos()) {
            onLate.accept(Grade.wrong(
                    "it does not end within " + seconds(1) + " " + call.place.get(),
                    ownFrames(thread.getStackTrace())));
        }
    }

    /** A thread that waits in a system call counts as runnable. */
    private boolean isInNativeCode(Thread thread) {
        var info = threads.getThreadInfo(Threads.realIdOf(thread));
        return info != null && info.isInNative();
    }

    private String seconds(int limits) {
        return BigDecimal.valueOf(limits * limit.toMillis(), 3)
                        .stripTrailingZeros()
                        .toPlainString() + " s";
    }

    /** The top of a stack, down to where we called the submission. */
    static List<String> ownFrames(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .takeWhile(frame -> !frame.getClassName().startsWith(Watchdog.class.getPackageName() + ".Submission"))
                .limit(MOST_FRAMES)
                .map(frame -> "  at " + frame)
                .toList();
    }
}
