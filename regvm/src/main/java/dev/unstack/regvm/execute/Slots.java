package dev.unstack.regvm.execute;

import dev.unstack.regvm.unsafe.ByOffset;
import org.jspecify.annotations.Nullable;

/** Reads and writes a frame's slots with no check of bounds: a frame is made large enough before its method starts. */
@SuppressWarnings("NullAway") // as in bytecode, the use of a null is caught where it fails
public final class Slots {
    private Slots() {}

    public static long get(long[] primitives, long slot) {
        return ByOffset.getElement(primitives, slot);
    }

    public static void set(long[] primitives, long slot, long bits) {
        ByOffset.setElement(primitives, slot, bits);
    }

    public static Object reference(Object[] references, long slot) {
        return ByOffset.getElement(references, slot);
    }

    public static void setReference(Object[] references, long slot, @Nullable Object value) {
        ByOffset.setElement(references, slot, value);
    }
}
