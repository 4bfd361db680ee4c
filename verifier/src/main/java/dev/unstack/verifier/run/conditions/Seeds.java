package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.ByOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gives the JDK's generators the same seeds in every run. Each thread has a series of its own, so no race decides which
 * seed it gets. {@code SecureRandom} is only noticed: a program may make real keys with it.
 */
final class Seeds {
    private static final long OF_THREAD = ByOffset.offsetOf(Thread.class, "threadLocalRandomSeed");
    private static final long OF_RANDOM = ByOffset.offsetOf(Random.class, "seed");
    private static final long OF_SPLITTABLE = ByOffset.offsetOf(SplittableRandom.class, "seed");
    private static final long GAMMA_OF_SPLITTABLE = ByOffset.offsetOf(SplittableRandom.class, "gamma");

    private final ProgramThreads threads;
    private final Notes notes;
    private final Map<Long, SplittableRandom> seriesByThread = new ConcurrentHashMap<>();
    private final Set<Long> seededThreads = ConcurrentHashMap.newKeySet();

    Seeds(ProgramThreads threads, Notes notes) {
        this.threads = threads;
        this.notes = notes;
    }

    List<Patch> patches() {
        List<Patch> patches = new ArrayList<>(List.of(
                Patch.after("java.util.Random", "<init>()", this::seedRandom),
                Patch.after("java.util.SplittableRandom", "<init>()", this::seedSplittable),
                Patch.after("java.util.concurrent.ThreadLocalRandom", "current(", call -> seedThread()),
                Patch.before("jdk.internal.util.random.RandomSupport", "initialSeed(", call -> call.returns(0L)),
                // These have one generator for the whole process, which would outlive a restart.
                Patch.before("java.lang.Math", "random(", call -> call.returns(series().nextDouble())),
                Patch.before("java.lang.StrictMath", "random(", call -> call.returns(series().nextDouble())),
                notes.onCall("java.security.SecureRandom", "nextBytes(", Cause.SECURE_RANDOM),
                notes.onCall("java.security.SecureRandom", "generateSeed(", Cause.SECURE_RANDOM)));
        fixOrderOfSets();
        // Redefining an iterator also drops any compiled code that holds the old order as a constant.
        for (String iterator : List.of("Set12$1", "SetN$SetNIterator", "MapN$MapNIterator")) {
            patches.add(notes.onCall("java.util.ImmutableCollections$" + iterator, "<init>(", Cause.SET_ORDER));
        }
        return patches;
    }

    /** Also drops the generator that {@code Collections.shuffle} keeps. */
    void restart() {
        seriesByThread.clear();
        seededThreads.clear();
        ByOffset.putReference(Collections.class, offsetOfStatic(Collections.class, "r"), null);
    }

    private SplittableRandom series() {
        notes.note(Cause.RANDOM);
        return seriesByThread.computeIfAbsent(
                threads.numberOf(Thread.currentThread()), number -> new SplittableRandom(number));
    }

    /** The JDK has just drawn a seed, if this is the thread's first use of its {@code ThreadLocalRandom}. */
    private void seedThread() {
        if (seededThreads.add(threads.numberOf(Thread.currentThread()))) {
            ByOffset.putLong(Thread.currentThread(), OF_THREAD, series().nextLong());
        }
    }

    /** Not by {@code setSeed}, which a subclass may override. */
    private void seedRandom(Invocation call) {
        if (call.receiver() instanceof Random generator && !(generator instanceof ThreadLocalRandom)) {
            Object seed = ByOffset.getReference(generator, OF_RANDOM);
            ((AtomicLong) Objects.requireNonNull(seed)).set(series().nextLong() >>> 16);
        }
    }

    private void seedSplittable(Invocation call) {
        Object generator = Objects.requireNonNull(call.receiver());
        ByOffset.putLong(generator, OF_SPLITTABLE, series().nextLong());
        ByOffset.putLong(generator, GAMMA_OF_SPLITTABLE, series().nextLong() | 1);
    }

    /** The JDK draws where the iterators of {@code Set.of} and {@code Map.of} start, and which way they go. */
    private static void fixOrderOfSets() {
        Class<?> collections = Objects.requireNonNull(Set.of().getClass().getEnclosingClass());
        ByOffset.putLong(collections, offsetOfStatic(collections, "SALT32L"), 0);
        ByOffset.putByte(collections, offsetOfStatic(collections, "REVERSE"), (byte) 0);
    }

    private static long offsetOfStatic(Class<?> owner, String name) {
        try {
            return ByOffset.offsetOf(owner.getDeclaredField(name), true);
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("Unstack cannot level JDK " + Runtime.version(), e);
        }
    }
}
