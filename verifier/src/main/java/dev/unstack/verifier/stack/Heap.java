package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.host.Privileged;
import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.Slots;
import java.lang.reflect.Array;
import java.util.Objects;

/**
 * The stack machine's instructions on fields, arrays and objects. Each returns the new stack pointer, or throws before
 * it has changed anything. For a field, {@code c} is its offset, and {@code b} is one unless it is static.
 */
final class Heap {
    private Heap() {}

    static Object instanceAt(Object[] r, int slot) {
        return Objects.requireNonNull(referenceAt(r, slot));
    }

    private static Object holder(Operation op, Object[] r, int above) {
        return op.b == 0 ? op.object : instanceAt(r, above - 1);
    }

    static int getReference(Operation op, Object[] r, int sp) {
        return pushReference(r, sp - 1, Privileged.getReference(instanceAt(r, sp - 1), op.c));
    }

    static int getInt(Operation op, long[] p, Object[] r, int sp) {
        return pushInt(p, sp - 1, Privileged.getInt(instanceAt(r, sp - 1), op.c));
    }

    static int getLong(Operation op, long[] p, Object[] r, int sp) {
        return pushLong(p, sp - 1, Privileged.getLong(instanceAt(r, sp - 1), op.c));
    }

    static int getByte(Operation op, long[] p, Object[] r, int sp) {
        return pushInt(p, sp - op.b, Privileged.getByte(holder(op, r, sp), op.c));
    }

    static int getShort(Operation op, long[] p, Object[] r, int sp) {
        return pushInt(p, sp - op.b, Privileged.getShort(holder(op, r, sp), op.c) & op.mask);
    }

    static int getStaticReference(Operation op, Object[] r, int sp) {
        return pushReference(r, sp, Privileged.getReference(op.object, op.c));
    }

    static int getStaticInt(Operation op, long[] p, int sp) {
        return pushInt(p, sp, Privileged.getInt(op.object, op.c));
    }

    static int getStaticLong(Operation op, long[] p, int sp) {
        return pushLong(p, sp, Privileged.getLong(op.object, op.c));
    }

    static int getVolatile(Operation op, long[] p, Object[] r, int sp) {
        if (op.field.isReference()) {
            return pushReference(r, sp - op.b, op.field.getReference(holder(op, r, sp)));
        }
        Slots.set(p, sp - op.b, op.field.getBits(holder(op, r, sp)));
        return sp - op.b + op.a;
    }

    static int putReference(Operation op, Object[] r, int sp) {
        Privileged.putReference(holder(op, r, sp - 1), op.c, referenceAt(r, sp - 1));
        return sp - 1 - op.b;
    }

    static int putInt(Operation op, long[] p, Object[] r, int sp) {
        Privileged.putInt(holder(op, r, sp - 1), op.c, intAt(p, sp - 1));
        return sp - 1 - op.b;
    }

    static int putLong(Operation op, long[] p, Object[] r, int sp) {
        Privileged.putLong(holder(op, r, sp - 2), op.c, longAt(p, sp - 2));
        return sp - 2 - op.b;
    }

    static int putByte(Operation op, long[] p, Object[] r, int sp) {
        Privileged.putByte(holder(op, r, sp - 1), op.c, (byte) (intAt(p, sp - 1) & op.mask));
        return sp - 1 - op.b;
    }

    static int putShort(Operation op, long[] p, Object[] r, int sp) {
        Privileged.putShort(holder(op, r, sp - 1), op.c, (short) intAt(p, sp - 1));
        return sp - 1 - op.b;
    }

    static int iaload(long[] p, Object[] r, int sp) {
        return pushInt(p, sp - 2, ((int[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int iastore(long[] p, Object[] r, int sp) {
        ((int[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = intAt(p, sp - 1);
        return sp - 3;
    }

    static int laload(long[] p, Object[] r, int sp) {
        return pushLong(p, sp - 2, ((long[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int lastore(long[] p, Object[] r, int sp) {
        ((long[]) referenceAt(r, sp - 4))[intAt(p, sp - 3)] = longAt(p, sp - 2);
        return sp - 4;
    }

    static int faload(long[] p, Object[] r, int sp) {
        return pushFloat(p, sp - 2, ((float[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int fastore(long[] p, Object[] r, int sp) {
        ((float[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = floatAt(p, sp - 1);
        return sp - 3;
    }

    static int daload(long[] p, Object[] r, int sp) {
        return pushDouble(p, sp - 2, ((double[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int dastore(long[] p, Object[] r, int sp) {
        ((double[]) referenceAt(r, sp - 4))[intAt(p, sp - 3)] = doubleAt(p, sp - 2);
        return sp - 4;
    }

    static int caload(long[] p, Object[] r, int sp) {
        return pushInt(p, sp - 2, ((char[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int castore(long[] p, Object[] r, int sp) {
        ((char[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = (char) intAt(p, sp - 1);
        return sp - 3;
    }

    static int saload(long[] p, Object[] r, int sp) {
        return pushInt(p, sp - 2, ((short[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int sastore(long[] p, Object[] r, int sp) {
        ((short[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = (short) intAt(p, sp - 1);
        return sp - 3;
    }

    static int aaload(long[] p, Object[] r, int sp) {
        return pushReference(r, sp - 2, ((Object[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static int aastore(long[] p, Object[] r, int sp) {
        ((Object[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = referenceAt(r, sp - 1);
        return sp - 3;
    }

    static int baload(long[] p, Object[] r, int sp) {
        if (referenceAt(r, sp - 2) instanceof byte[] bytes) {
            return pushInt(p, sp - 2, bytes[intAt(p, sp - 1)]);
        }
        return pushInt(p, sp - 2, ((boolean[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)] ? 1 : 0);
    }

    static int bastore(long[] p, Object[] r, int sp) {
        if (referenceAt(r, sp - 3) instanceof byte[] bytes) {
            bytes[intAt(p, sp - 2)] = (byte) intAt(p, sp - 1);
        } else {
            ((boolean[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = (intAt(p, sp - 1) & 1) == 1;
        }
        return sp - 3;
    }

    static int arraylength(long[] p, Object[] r, int sp) {
        return pushInt(p, sp - 1, Array.getLength(referenceAt(r, sp - 1)));
    }

    static int allocate(Operation op, Object[] r, int sp) throws InstantiationException {
        return pushReference(r, sp, Privileged.allocate(op.type));
    }

    static int allocateArray(Operation op, long[] p, Object[] r, int sp) {
        return pushReference(r, sp - 1, Array.newInstance(op.type, intAt(p, sp - 1)));
    }

    static int checkcast(Operation op, Object[] r, int sp) {
        op.type.cast(referenceAt(r, sp - 1));
        return sp;
    }

    static int instanceOf(Operation op, long[] p, Object[] r, int sp) {
        return pushInt(p, sp - 1, op.type.isInstance(referenceAt(r, sp - 1)) ? 1 : 0);
    }
}
