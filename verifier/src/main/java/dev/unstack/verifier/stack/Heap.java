package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.execute.Checks;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Slots;
import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.regvm.unsafe.Classes;
import java.lang.reflect.Array;

/**
 * The stack machine's instructions on fields, arrays and objects. Each returns the new stack pointer, or throws before
 * it has changed anything. For a field, {@code c} is its offset, and {@code b} is one unless it is static.
 */
final class Heap {
    private Heap() {}

    static Object instanceAt(Object[] r, long slot) {
        return Checks.nonNull(referenceAt(r, slot));
    }

    private static Object holder(Operation op, Object[] r, long above) {
        return op.b == 0 ? op.object : instanceAt(r, above - 1);
    }

    static long getReference(Operation op, Object[] r, long sp) {
        return pushReference(r, sp - 1, ByOffset.getReference(instanceAt(r, sp - 1), op.c));
    }

    static long getInt(Operation op, long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 1, ByOffset.getInt(instanceAt(r, sp - 1), op.c));
    }

    static long getLong(Operation op, long[] p, Object[] r, long sp) {
        return pushLong(p, sp - 1, ByOffset.getLong(instanceAt(r, sp - 1), op.c));
    }

    static long getByte(Operation op, long[] p, Object[] r, long sp) {
        return pushInt(p, sp - op.b, ByOffset.getByte(holder(op, r, sp), op.c));
    }

    static long getShort(Operation op, long[] p, Object[] r, long sp) {
        return pushInt(p, sp - op.b, ByOffset.getShort(holder(op, r, sp), op.c) & op.mask);
    }

    static long getStaticReference(Operation op, Object[] r, long sp) {
        return pushReference(r, sp, ByOffset.getReference(op.object, op.c));
    }

    static long getStaticInt(Operation op, long[] p, long sp) {
        return pushInt(p, sp, ByOffset.getInt(op.object, op.c));
    }

    static long getStaticLong(Operation op, long[] p, long sp) {
        return pushLong(p, sp, ByOffset.getLong(op.object, op.c));
    }

    static long getVolatile(Operation op, long[] p, Object[] r, long sp) {
        if (op.field.isReference()) {
            return pushReference(r, sp - op.b, op.field.getReference(holder(op, r, sp)));
        }
        Slots.set(p, sp - op.b, op.field.getBits(holder(op, r, sp)));
        return sp - op.b + op.a;
    }

    static long putVolatile(Operation op, long[] p, Object[] r, long sp) {
        if (op.field.isReference()) {
            op.field.putReference(holder(op, r, sp - 1), referenceAt(r, sp - 1));
        } else {
            op.field.putBits(holder(op, r, sp - op.a), longAt(p, sp - op.a));
        }
        return sp - op.a - op.b;
    }

    static long putReference(Operation op, Object[] r, long sp) {
        ByOffset.putReference(holder(op, r, sp - 1), op.c, referenceAt(r, sp - 1));
        return sp - 1 - op.b;
    }

    static long putInt(Operation op, long[] p, Object[] r, long sp) {
        ByOffset.putInt(holder(op, r, sp - 1), op.c, intAt(p, sp - 1));
        return sp - 1 - op.b;
    }

    static long putLong(Operation op, long[] p, Object[] r, long sp) {
        ByOffset.putLong(holder(op, r, sp - 2), op.c, longAt(p, sp - 2));
        return sp - 2 - op.b;
    }

    static long putByte(Operation op, long[] p, Object[] r, long sp) {
        ByOffset.putByte(holder(op, r, sp - 1), op.c, (byte) (intAt(p, sp - 1) & op.mask));
        return sp - 1 - op.b;
    }

    static long putShort(Operation op, long[] p, Object[] r, long sp) {
        ByOffset.putShort(holder(op, r, sp - 1), op.c, (short) intAt(p, sp - 1));
        return sp - 1 - op.b;
    }

    static long iaload(long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 2, ((int[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long iastore(long[] p, Object[] r, long sp) {
        ((int[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = intAt(p, sp - 1);
        return sp - 3;
    }

    static long laload(long[] p, Object[] r, long sp) {
        return pushLong(p, sp - 2, ((long[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long lastore(long[] p, Object[] r, long sp) {
        ((long[]) referenceAt(r, sp - 4))[intAt(p, sp - 3)] = longAt(p, sp - 2);
        return sp - 4;
    }

    static long faload(long[] p, Object[] r, long sp) {
        return pushFloat(p, sp - 2, ((float[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long fastore(long[] p, Object[] r, long sp) {
        ((float[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = floatAt(p, sp - 1);
        return sp - 3;
    }

    static long daload(long[] p, Object[] r, long sp) {
        return pushDouble(p, sp - 2, ((double[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long dastore(long[] p, Object[] r, long sp) {
        ((double[]) referenceAt(r, sp - 4))[intAt(p, sp - 3)] = doubleAt(p, sp - 2);
        return sp - 4;
    }

    static long caload(long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 2, ((char[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long castore(long[] p, Object[] r, long sp) {
        ((char[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = (char) intAt(p, sp - 1);
        return sp - 3;
    }

    static long saload(long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 2, ((short[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long sastore(long[] p, Object[] r, long sp) {
        ((short[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = (short) intAt(p, sp - 1);
        return sp - 3;
    }

    static long aaload(long[] p, Object[] r, long sp) {
        return pushReference(r, sp - 2, ((Object[]) referenceAt(r, sp - 2))[intAt(p, sp - 1)]);
    }

    static long aastore(long[] p, Object[] r, long sp) {
        ((Object[]) referenceAt(r, sp - 3))[intAt(p, sp - 2)] = referenceAt(r, sp - 1);
        return sp - 3;
    }

    static long baload(long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 2, loadByte(referenceAt(r, sp - 2), intAt(p, sp - 1)));
    }

    private static int loadByte(Object array, int index) {
        return array instanceof boolean[] flags ? (flags[index] ? 1 : 0) : ((byte[]) array)[index];
    }

    static long bastore(long[] p, Object[] r, long sp) {
        storeByte(referenceAt(r, sp - 3), intAt(p, sp - 2), intAt(p, sp - 1));
        return sp - 3;
    }

    private static void storeByte(Object array, int index, int value) {
        if (array instanceof boolean[] flags) {
            flags[index] = (value & 1) == 1;
        } else {
            ((byte[]) array)[index] = (byte) value;
        }
    }

    static long arraylength(long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 1, ByOffset.lengthOf(instanceAt(r, sp - 1)));
    }

    static long allocate(Operation op, Object[] r, long sp) throws InstantiationException {
        return pushReference(r, sp, Classes.allocate(op.type));
    }

    static long allocateArray(Operation op, long[] p, Object[] r, long sp) {
        return pushReference(r, sp - 1, Array.newInstance(op.type, intAt(p, sp - 1)));
    }

    static long checkcast(Operation op, Object[] r, long sp) {
        Checks.cast(referenceAt(r, sp - 1), op.type);
        return sp;
    }

    static long nullCheck(Object[] r, long sp) {
        instanceAt(r, sp - 1);
        return sp - 1;
    }

    static long instanceOf(Operation op, long[] p, Object[] r, long sp) {
        return pushInt(p, sp - 1, op.type.isInstance(referenceAt(r, sp - 1)) ? 1 : 0);
    }
}
