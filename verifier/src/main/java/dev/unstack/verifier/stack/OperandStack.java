package dev.unstack.verifier.stack;

import dev.unstack.regvm.runtime.Slots;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to the slots of a frame. A {@code long} or {@code double} takes two, and lies in the first. Each {@code
 * push} returns the stack pointer that makes its value the top.
 */
final class OperandStack {
    private OperandStack() {}

    static int intAt(long[] p, int slot) {
        return (int) Slots.get(p, slot);
    }

    static long longAt(long[] p, int slot) {
        return Slots.get(p, slot);
    }

    static float floatAt(long[] p, int slot) {
        return Float.intBitsToFloat(intAt(p, slot));
    }

    static double doubleAt(long[] p, int slot) {
        return Double.longBitsToDouble(Slots.get(p, slot));
    }

    static Object referenceAt(Object[] r, int slot) {
        return Slots.reference(r, slot);
    }

    static int pushInt(long[] p, int slot, int value) {
        Slots.set(p, slot, value);
        return slot + 1;
    }

    static int pushLong(long[] p, int slot, long value) {
        Slots.set(p, slot, value);
        return slot + 2;
    }

    static int pushFloat(long[] p, int slot, float value) {
        return pushInt(p, slot, Float.floatToRawIntBits(value));
    }

    static int pushDouble(long[] p, int slot, double value) {
        return pushLong(p, slot, Double.doubleToRawLongBits(value));
    }

    static int pushReference(Object[] r, int slot, @Nullable Object value) {
        Slots.setReference(r, slot, value);
        return slot + 1;
    }
}
