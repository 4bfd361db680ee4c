package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Slots;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * How a quickened operation holds its operands. The result goes to register {@code a}, and the first operand is
 * register {@code b}. The last may be a register or a constant, and costs the same either way, with no branch: it is
 * register {@code c} under a mask of all ones or none, plus a constant. So one opcode serves for both.
 */
final class Operands {
    /** In place of a register, where an operand is a constant or a field is static. */
    static final int NO_REGISTER = -1;

    private Operands() {}

    static long first(Operation op, long[] p) {
        return Slots.get(p, op.b);
    }

    static long last(Operation op, long[] p) {
        return (Slots.get(p, op.c) & op.mask) + op.constant;
    }

    /** The left operand of an operation whose operands change places if the left one is the constant. */
    static long left(Operation op, long[] p) {
        return op.isSwapped ? op.constant : first(op, p);
    }

    static long right(Operation op, long[] p) {
        return op.isSwapped ? first(op, p) : last(op, p);
    }

    static Object firstReference(Operation op, Object[] r) {
        return Slots.reference(r, op.b);
    }

    static Object lastReference(Operation op, Object[] r) {
        return op.c == NO_REGISTER ? op.object : Slots.reference(r, op.c);
    }

    static Operation result(Operation op, long[] p, long bits) {
        Slots.set(p, op.a, bits);
        return op.next;
    }

    static Operation referenceResult(Operation op, Object[] r, @Nullable Object value) {
        Slots.setReference(r, op.a, value);
        return op.next;
    }

    static float asFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    static double asDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    static Operation floatResult(Operation op, long[] p, float value) {
        return result(op, p, Float.floatToRawIntBits(value));
    }

    static Operation doubleResult(Operation op, long[] p, double value) {
        return result(op, p, Double.doubleToRawLongBits(value));
    }

    /** Makes an operand the last of an operation. */
    @SuppressWarnings("NullAway") // the constant may be null
    static void setLast(Operation op, Operand operand) {
        if (operand instanceof Operand.Register register) {
            op.c = register.number();
            op.mask = -1;
            op.constant = 0;
        } else if (operand.type() == ValueType.REFERENCE) {
            op.c = NO_REGISTER;
            op.object = objectOf(operand);
        } else {
            setLast(op, bitsOf(operand));
        }
    }

    static void setLast(Operation op, long constant) {
        op.c = 0;
        op.mask = 0;
        op.constant = constant;
    }

    static boolean isConstant(Operand operand) {
        return operand instanceof Operand.Immediate;
    }

    static int registerOf(Operand operand) {
        return operand instanceof Operand.Register register ? register.number() : NO_REGISTER;
    }

    static long bitsOf(Operand constant) {
        return ((Operand.Immediate) constant).literal().bits();
    }

    static @Nullable Object objectOf(Operand constant) {
        Literal literal = ((Operand.Immediate) constant).literal();
        String string = literal.string();
        return string == null ? null : string.intern();
    }
}
