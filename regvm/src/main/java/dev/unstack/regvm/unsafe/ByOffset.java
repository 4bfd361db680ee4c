package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reads and writes fields and elements by offset. It checks neither null nor types, so code must be verified. */
public final class ByOffset {
    private static final long LENGTH = findLength();
    private static final long LONGS_BASE = firstElementOf("ARRAY_LONG_BASE_OFFSET");
    private static final long REFERENCES_BASE = firstElementOf("ARRAY_OBJECT_BASE_OFFSET");
    private static final long REFERENCE_SIZE = UNSAFE.arrayIndexScale(Object[].class);

    private ByOffset() {}

    /** Read by name, since the type of these constants has changed from int to long. */
    private static long firstElementOf(String constant) {
        try {
            return UNSAFE.getClass().getField(constant).getLong(null);
        } catch (ReflectiveOperationException e) {
            throw unsupportedJdk(e);
        }
    }

    /** The JDK does not tell where the length of an array lies, and the host's options move it. */
    private static long findLength() {
        long offset = firstElementOf("ARRAY_BYTE_BASE_OFFSET");
        do {
            offset -= Integer.BYTES;
        } while (UNSAFE.getInt(new byte[3], offset) != 3 || UNSAFE.getInt(new byte[5], offset) != 5);
        return offset;
    }

    public static long offsetOf(Class<?> owner, String fieldName) {
        return UNSAFE.objectFieldOffset(owner, fieldName);
    }

    public static long offsetOf(Field field, boolean isStatic) {
        return isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
    }

    public static byte getByte(Object holder, long offset) {
        return UNSAFE.getByte(holder, offset);
    }

    public static short getShort(Object holder, long offset) {
        return UNSAFE.getShort(holder, offset);
    }

    public static int getInt(Object holder, long offset) {
        return UNSAFE.getInt(holder, offset);
    }

    public static long getLong(Object holder, long offset) {
        return UNSAFE.getLong(holder, offset);
    }

    public static @Nullable Object getReference(Object holder, long offset) {
        return UNSAFE.getReference(holder, offset);
    }

    public static void putByte(Object holder, long offset, byte value) {
        UNSAFE.putByte(holder, offset, value);
    }

    public static void putShort(Object holder, long offset, short value) {
        UNSAFE.putShort(holder, offset, value);
    }

    public static void putInt(Object holder, long offset, int value) {
        UNSAFE.putInt(holder, offset, value);
    }

    public static void putLong(Object holder, long offset, long value) {
        UNSAFE.putLong(holder, offset, value);
    }

    public static void putReference(Object holder, long offset, @Nullable Object value) {
        UNSAFE.putReference(holder, offset, value);
    }

    /** Costs no instruction, but HotSpot's compiler moves no load across it. */
    public static void compilerBarrier(Object holder, long offset) {
        UNSAFE.getLongOpaque(holder, offset);
    }

    /** Adds one to the first element of a {@code long[]}, atomically. */
    public static void incrementFirst(Object longs) {
        UNSAFE.getAndAddLong(longs, LONGS_BASE, 1);
    }

    /** The length of an array of any type. */
    public static int lengthOf(Object array) {
        return UNSAFE.getInt(array, LENGTH);
    }

    public static long getElement(long[] array, long index) {
        return UNSAFE.getLong(array, LONGS_BASE + Long.BYTES * index);
    }

    public static void setElement(long[] array, long index, long value) {
        UNSAFE.putLong(array, LONGS_BASE + Long.BYTES * index, value);
    }

    public static @Nullable Object getElement(Object[] array, long index) {
        return UNSAFE.getReference(array, REFERENCES_BASE + REFERENCE_SIZE * index);
    }

    public static void setElement(Object[] array, long index, @Nullable Object value) {
        UNSAFE.putReference(array, REFERENCES_BASE + REFERENCE_SIZE * index, value);
    }
}
