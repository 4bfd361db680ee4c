package dev.unstack.regvm.jit;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the light compiler makes during start-up, since most programs end before the optimising one would pay. If more
 * methods get hot afterwards, this code is retired all at once, because its methods call one another by name.
 */
final class ProvisionalCode {
    private final @Nullable BooleanSupplier isStartingUp;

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

    void retire() {
        for (WeakReference<Tiers> next = methods.poll(); next != null; next = methods.poll()) {
            Tiers method = next.get();
            if (method != null) {
                method.retire();
            }
        }
    }
}
