package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Moves the program's clock on by the time that it sleeps, and notices its timeouts. Both still take real time. */
final class Waiting {
    private static final String THREAD = "java.lang.Thread";

    private final VirtualClock clock;
    private final Notes notes;
    private final int stretch;

    Waiting(Conditions conditions, VirtualClock clock, Notes notes) {
        this.clock = clock;
        this.notes = notes;
        stretch = conditions.variation().stretch();
    }

    List<Patch> patches() {
        return List.of(
                Runtime.version().feature() < 19
                        ? Patch.before(THREAD, "sleep(J)", this::sleepInPlaceOfNative)
                        : Patch.after(THREAD, "sleep(", this::slept),
                Patch.before(THREAD, "join(J)", call -> noteIf(!Long.valueOf(0).equals(call.argument(0)))),
                Patch.before("java.util.concurrent.locks.LockSupport", "parkNanos(", call -> noteIf(true)));
    }

    /** Other threads do not count, since the idle ones of a pool wait with a timeout. */
    private void noteIf(boolean isTimed) {
        if (isTimed && Thread.currentThread().getName().equals("main")) {
            notes.note(Cause.CLOCK);
        }
    }

    private void slept(Invocation call) throws InterruptedException {
        if (clock.isReadByProgram()) {
            Object time = Objects.requireNonNull(call.argument(0));
            long nanos = time instanceof Duration duration
                    ? TimeUnit.NANOSECONDS.convert(duration)
                    : TimeUnit.MILLISECONDS.toNanos((Long) time);
            if (stretch > 1 && nanos > 0) {
                pause(TimeUnit.NANOSECONDS.toMillis(nanos) * (stretch - 1));
            }
            clock.sleep(Math.max(0, nanos));
        }
    }

    /** A native method loses its body when it is patched. */
    private void sleepInPlaceOfNative(Invocation call) throws InterruptedException {
        long millis = (Long) Objects.requireNonNull(call.argument(0));
        if (millis < 0) {
            throw thrownBySleep(new IllegalArgumentException("timeout value is negative"));
        }
        pause(millis);
        slept(call);
        call.returns(null);
    }

    /** Sleeps without {@code Thread.sleep}. Nobody can notify the monitor. */
    @SuppressWarnings("WaitNotInLoop")
    private static void pause(long millis) throws InterruptedException {
        Object monitor = new Object();
        try {
            synchronized (monitor) {
                monitor.wait(Math.max(1, millis));
            }
        } catch (InterruptedException e) {
            throw thrownBySleep(new InterruptedException("sleep interrupted"));
        }
    }

    private static <T extends Exception> T thrownBySleep(T exception) {
        exception.setStackTrace(Arrays.stream(exception.getStackTrace())
                .dropWhile(frame -> !frame.getClassName().equals(THREAD))
                .toArray(StackTraceElement[]::new));
        return exception;
    }
}
