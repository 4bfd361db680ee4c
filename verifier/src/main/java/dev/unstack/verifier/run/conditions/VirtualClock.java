package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Throwables;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A clock that moves only when the program reads it or sleeps, and so shows the same times on every engine.
 * The JDK's timeouts and Unstack itself keep the real time.
 *
 * <p>The first hundred reads take a second in all, and each further second takes ten times as many. So a program that
 * waits for a near deadline soon gets there, and one that keeps checking a far deadline does not.
 */
final class VirtualClock {
    private static final long SECOND = 1_000_000_000;
    private static final long MILLISECOND = 1_000_000;
    private static final long SHORTEST_TICK = 1_000;
    private static final long HURRIED_TICK = 100 * MILLISECOND;

    /** The classes of the JDK that read the clock, or pass on a call, for the program. */
    private static final List<String> ON_BEHALF = List.of(
            "java.lang.invoke.",
            "jdk.internal.reflect.",
            "java.time.",
            "java.util.concurrent.TimeUnit",
            "java.util.Date",
            "java.util.Calendar",
            "java.util.GregorianCalendar",
            "java.util.JapaneseImperialCalendar",
            "sun.util.locale.provider.CalendarProviderImpl",
            "java.text.SimpleDateFormat",
            "java.util.zip.ZipOutputStream");

    private final Notes notes;
    private final long epochNanos;
    private final boolean isHurried;
    private final RealClock real;
    private final ClassLoader platformLoader = ClassLoader.getPlatformClassLoader();
    private final Function<Stream<StackFrame>, Class<?>> findReader = VirtualClock::callerOfClock;
    private final StackWalker walker = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

    private long elapsed;
    private long slept;

    VirtualClock(Conditions conditions, Notes notes) {
        this.notes = notes;
        epochNanos = conditions.epochMillis() * MILLISECOND;
        real = new RealClock(conditions.variation().stretch());
        isHurried = conditions.kind() == Conditions.Kind.HURRIED;
        // Loading a class reads the clock, so all that the hooks need must be loaded before they are in place.
        isReadByProgram();
        real.nanoTime();
    }

    List<Patch> patches() {
        return List.of(
                Patch.before(
                        "java.lang.System",
                        "nanoTime(",
                        call -> call.returns(isReadByProgram() ? tick() : real.nanoTime())),
                Patch.before(
                        "java.lang.System",
                        "currentTimeMillis(",
                        call -> call.returns((isReadByProgram() ? tick() : real.epochNanos()) / MILLISECOND)),
                Patch.before(
                        "java.time.Clock", "currentInstant(", call -> call.returns(Instant.ofEpochSecond(0, tick()))));
    }

    synchronized void restart() {
        elapsed = 0;
        slept = 0;
    }

    synchronized void sleep(long nanos) {
        notes.note(Cause.CLOCK);
        slept += nanos;
    }

    /** Returns the nanoseconds since 1970. */
    private synchronized long tick() {
        notes.note(Cause.CLOCK);
        long tick = SECOND / 100;
        for (long seconds = elapsed / SECOND; seconds > 0 && tick > SHORTEST_TICK; seconds--) {
            tick /= 10;
        }
        elapsed += isHurried ? HURRIED_TICK : tick;
        return epochNanos + elapsed + slept;
    }

    /** An engine calls the JDK for its guest from hidden classes, and for itself from ordinary ones. */
    boolean isReadByProgram() {
        Class<?> reader = walker.walk(findReader);
        String name = reader.getName();
        ClassLoader loader = reader.getClassLoader();
        if (reader.isHidden() || (loader != null && !loader.equals(platformLoader))) {
            return reader.isHidden() || !name.startsWith("dev.unstack.") || !isOurs(reader);
        }
        for (String prefix : ON_BEHALF) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOurs(Class<?> type) {
        return VirtualClock.class.getClassLoader().equals(type.getClassLoader());
    }

    /** The first frame past those of {@code System} or, for a sleep, of {@code Thread}. */
    private static Class<?> callerOfClock(Stream<StackFrame> stack) {
        boolean isPastHook = false;
        for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
            Class<?> type = frames.next().getDeclaringClass();
            if (type == System.class || type == Thread.class) {
                isPastHook = true;
            } else if (isPastHook) {
                return type;
            }
        }
        return System.class;
    }

    /** The natives of {@code System} lose their bodies when they are patched. The JDK has two more. */
    private static final class RealClock {
        private final long startSecond = Instant.now().getEpochSecond();
        private final MethodHandle nanosSince;
        private final MethodHandle nanosOfJvm;
        private final long jvmStart;
        private final long firstNanos = System.nanoTime();
        private final int slowing;

        RealClock(int slowing) {
            this.slowing = slowing;
            try {
                Class<?> perf = Class.forName("jdk.internal.perf.Perf");
                nanosSince = Handles.find(Class.forName("jdk.internal.misc.VM"), "getNanoTimeAdjustment");
                nanosOfJvm = Handles.find(perf, "highResCounter")
                        .bindTo(Handles.find(perf, "getPerf").invoke());
                jvmStart = System.nanoTime() - (long) nanosOfJvm.invokeExact();
            } catch (Throwable e) {
                throw Throwables.rethrow(e);
            }
        }

        long nanoTime() {
            try {
                return firstNanos + (jvmStart + (long) nanosOfJvm.invokeExact() - firstNanos) / slowing;
            } catch (Throwable e) {
                throw Throwables.rethrow(e);
            }
        }

        long epochNanos() {
            try {
                return startSecond * SECOND + (long) nanosSince.invokeExact(startSecond) / slowing;
            } catch (Throwable e) {
                throw Throwables.rethrow(e);
            }
        }
    }
}
