package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Operands.*;

import dev.unstack.regvm.execute.Checks;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Slots;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.regvm.unsafe.Classes;
import java.lang.reflect.Array;

/**
 * The register machine's operations on the heap. Each returns the operation to go on with, or throws before it has
 * changed anything. A field is reached by its offset and width, so a float is got as an int, and a double as a long.
 */
final class Memory {
    private Memory() {}

    static Object instance(Operation op, Object[] r) {
        return Checks.nonNull(firstReference(op, r));
    }

    /** A static field lies in its class. */
    private static Object holder(Operation op, Object[] r) {
        return op.b == NO_REGISTER ? op.type : instance(op, r);
    }

    /** A store has no result, so {@code a} holds its index: a register, or the complement of a constant. */
    private static int storeIndex(Operation op, long[] p) {
        return op.a < 0 ? ~op.a : (int) Slots.get(p, op.a);
    }

    static Operation moveReference(Operation op, Object[] r) {
        return referenceResult(op, r, lastReference(op, r));
    }

    static Operation getReference(Operation op, Object[] r) {
        return referenceResult(op, r, ByOffset.getReference(instance(op, r), op.c));
    }

    static Operation getInt(Operation op, long[] p, Object[] r) {
        return result(op, p, ByOffset.getInt(instance(op, r), op.c));
    }

    static Operation getLong(Operation op, long[] p, Object[] r) {
        return result(op, p, ByOffset.getLong(instance(op, r), op.c));
    }

    static Operation getByte(Operation op, long[] p, Object[] r) {
        return result(op, p, ByOffset.getByte(holder(op, r), op.c));
    }

    static Operation getShort(Operation op, long[] p, Object[] r) {
        return result(op, p, ByOffset.getShort(holder(op, r), op.c) & op.mask);
    }

    static Operation getStaticReference(Operation op, Object[] r) {
        return referenceResult(op, r, ByOffset.getReference(op.object, op.c));
    }

    static Operation getStaticInt(Operation op, long[] p) {
        return result(op, p, ByOffset.getInt(op.object, op.c));
    }

    static Operation getStaticLong(Operation op, long[] p) {
        return result(op, p, ByOffset.getLong(op.object, op.c));
    }

    static Operation getVolatile(Operation op, long[] p, Object[] r) {
        RuntimeField field = op.field;
        return field.isReference()
                ? referenceResult(op, r, field.getReference(holder(op, r)))
                : result(op, p, field.getBits(holder(op, r)));
    }

    static Operation putVolatile(Operation op, long[] p, Object[] r) {
        if (op.field.isReference()) {
            op.field.putReference(holder(op, r), lastReference(op, r));
        } else {
            op.field.putBits(holder(op, r), last(op, p));
        }
        return op.next;
    }

    static Operation putReference(Operation op, Object[] r) {
        ByOffset.putReference(holder(op, r), op.a, lastReference(op, r));
        return op.next;
    }

    static Operation putInt(Operation op, long[] p, Object[] r) {
        ByOffset.putInt(holder(op, r), op.a, (int) last(op, p));
        return op.next;
    }

    static Operation putLong(Operation op, long[] p, Object[] r) {
        ByOffset.putLong(holder(op, r), op.a, last(op, p));
        return op.next;
    }

    static Operation putByte(Operation op, long[] p, Object[] r) {
        ByOffset.putByte(holder(op, r), op.a, (byte) (last(op, p) & op.extra));
        return op.next;
    }

    static Operation putShort(Operation op, long[] p, Object[] r) {
        ByOffset.putShort(holder(op, r), op.a, (short) last(op, p));
        return op.next;
    }

    static Operation iaload(Operation op, long[] p, Object[] r) {
        return result(op, p, ((int[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation laload(Operation op, long[] p, Object[] r) {
        return result(op, p, ((long[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation faload(Operation op, long[] p, Object[] r) {
        return floatResult(op, p, ((float[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation daload(Operation op, long[] p, Object[] r) {
        return doubleResult(op, p, ((double[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation aaload(Operation op, long[] p, Object[] r) {
        return referenceResult(op, r, ((Object[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation baload(Operation op, long[] p, Object[] r) {
        return result(op, p, byteAt(firstReference(op, r), (int) last(op, p)));
    }

    private static int byteAt(Object array, int index) {
        return array instanceof byte[] bytes ? bytes[index] : ((boolean[]) array)[index] ? 1 : 0;
    }

    static Operation caload(Operation op, long[] p, Object[] r) {
        return result(op, p, ((char[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation saload(Operation op, long[] p, Object[] r) {
        return result(op, p, ((short[]) firstReference(op, r))[(int) last(op, p)]);
    }

    static Operation iastore(Operation op, long[] p, Object[] r) {
        ((int[]) firstReference(op, r))[storeIndex(op, p)] = (int) last(op, p);
        return op.next;
    }

    static Operation lastore(Operation op, long[] p, Object[] r) {
        ((long[]) firstReference(op, r))[storeIndex(op, p)] = last(op, p);
        return op.next;
    }

    static Operation fastore(Operation op, long[] p, Object[] r) {
        ((float[]) firstReference(op, r))[storeIndex(op, p)] = asFloat(last(op, p));
        return op.next;
    }

    static Operation dastore(Operation op, long[] p, Object[] r) {
        ((double[]) firstReference(op, r))[storeIndex(op, p)] = asDouble(last(op, p));
        return op.next;
    }

    static Operation aastore(Operation op, long[] p, Object[] r) {
        ((Object[]) firstReference(op, r))[storeIndex(op, p)] = lastReference(op, r);
        return op.next;
    }

    static Operation bastore(Operation op, long[] p, Object[] r) {
        setByte(firstReference(op, r), storeIndex(op, p), (byte) last(op, p));
        return op.next;
    }

    private static void setByte(Object array, int index, byte value) {
        if (array instanceof byte[] bytes) {
            bytes[index] = value;
        } else {
            ((boolean[]) array)[index] = (value & 1) != 0;
        }
    }

    static Operation castore(Operation op, long[] p, Object[] r) {
        ((char[]) firstReference(op, r))[storeIndex(op, p)] = (char) last(op, p);
        return op.next;
    }

    static Operation sastore(Operation op, long[] p, Object[] r) {
        ((short[]) firstReference(op, r))[storeIndex(op, p)] = (short) last(op, p);
        return op.next;
    }

    static Operation arrayLength(Operation op, long[] p, Object[] r) {
        return result(op, p, ByOffset.lengthOf(instance(op, r)));
    }

    static Operation allocate(Operation op, Object[] r) throws InstantiationException {
        return referenceResult(op, r, Classes.allocate(op.type));
    }

    static Operation allocateArray(Operation op, long[] p, Object[] r) {
        return referenceResult(op, r, Array.newInstance(op.type, (int) last(op, p)));
    }

    static Operation checkCast(Operation op, Object[] r) {
        return referenceResult(op, r, Checks.cast(firstReference(op, r), op.type));
    }

    static Operation instanceOf(Operation op, long[] p, Object[] r) {
        return result(op, p, op.type.isInstance(firstReference(op, r)) ? 1 : 0);
    }

    static Operation nullCheck(Operation op, Object[] r) {
        instance(op, r);
        return op.next;
    }
}
