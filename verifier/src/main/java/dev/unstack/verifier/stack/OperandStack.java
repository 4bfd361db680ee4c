package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Slots;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to the slots of a frame. A {@code long} or {@code double} takes two, and lies in the first. Each {@code
 * push} returns the stack pointer that makes its value the top.
 */
final class OperandStack {
    private OperandStack() {}

    static int intAt(long[] p, long slot) {
        return (int) Slots.get(p, slot);
    }

    static long longAt(long[] p, long slot) {
        return Slots.get(p, slot);
    }

    static float floatAt(long[] p, long slot) {
        return Float.intBitsToFloat(intAt(p, slot));
    }

    static double doubleAt(long[] p, long slot) {
        return Double.longBitsToDouble(Slots.get(p, slot));
    }

    static Object referenceAt(Object[] r, long slot) {
        return Slots.reference(r, slot);
    }

    static long pushInt(long[] p, long slot, int value) {
        Slots.set(p, slot, value);
        return slot + 1;
    }

    static long pushLong(long[] p, long slot, long value) {
        Slots.set(p, slot, value);
        return slot + 2;
    }

    static long pushFloat(long[] p, long slot, float value) {
        return pushInt(p, slot, Float.floatToRawIntBits(value));
    }

    static long pushDouble(long[] p, long slot, double value) {
        return pushLong(p, slot, Double.doubleToRawLongBits(value));
    }

    static long pushReference(Object[] r, long slot, @Nullable Object value) {
        Slots.setReference(r, slot, value);
        return slot + 1;
    }
}
