package dev.unstack.regvm.jit;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the light compiler makes during start-up, since most programs end before the optimising one would pay. HotSpot
 * makes as much of it as of optimised code, unless the program is large. So it stays until many more methods have got
 * hot, and is then retired all at once, because its methods call one another by name.
 */
final class ProvisionalCode {
    static final int OPTIMISED_BEFORE_RETIRING = 50;

    private final @Nullable BooleanSupplier isStartingUp;
    private final AtomicInteger optimised = new AtomicInteger();

    /** Weak, so that a class loader can be collected meanwhile. */
    private final Queue<WeakReference<Tiers>> methods = new ConcurrentLinkedQueue<>();

    ProvisionalCode(@Nullable BooleanSupplier isStartingUp) {
        this.isStartingUp = isStartingUp;
    }

    boolean isWanted() {
        return isStartingUp != null && isStartingUp.getAsBoolean();
    }

    void add(Tiers compiled) {
        methods.add(new WeakReference<>(compiled));
    }

    /** Notes that a method has been compiled after start-up. */
    void noteOptimised() {
        if (optimised.incrementAndGet() < OPTIMISED_BEFORE_RETIRING) {
            return;
        }
        for (WeakReference<Tiers> next = methods.poll(); next != null; next = methods.poll()) {
            Tiers method = next.get();
            if (method != null) {
                method.retire();
            }
        }
    }
}
