package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.execute.Operation;

/** The stack machine's arithmetic (JVMS 6.5). Each method returns the new stack pointer. */
final class StackArithmetic {
    private StackArithmetic() {}

    static long iadd(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) + intAt(p, sp - 1));
    }

    static long isub(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) - intAt(p, sp - 1));
    }

    static long imul(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) * intAt(p, sp - 1));
    }

    static long idiv(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) / intAt(p, sp - 1));
    }

    static long irem(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) % intAt(p, sp - 1));
    }

    static long iand(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) & intAt(p, sp - 1));
    }

    static long ior(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) | intAt(p, sp - 1));
    }

    static long ixor(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) ^ intAt(p, sp - 1));
    }

    static long ineg(long[] p, long sp) {
        return pushInt(p, sp - 1, -intAt(p, sp - 1));
    }

    static long ishl(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) << intAt(p, sp - 1));
    }

    static long ishr(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) >> intAt(p, sp - 1));
    }

    static long iushr(long[] p, long sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) >>> intAt(p, sp - 1));
    }

    static long ladd(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) + longAt(p, sp - 2));
    }

    static long lsub(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) - longAt(p, sp - 2));
    }

    static long lmul(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) * longAt(p, sp - 2));
    }

    static long ldiv(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) / longAt(p, sp - 2));
    }

    static long lrem(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) % longAt(p, sp - 2));
    }

    static long land(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) & longAt(p, sp - 2));
    }

    static long lor(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) | longAt(p, sp - 2));
    }

    static long lxor(long[] p, long sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) ^ longAt(p, sp - 2));
    }

    static long lneg(long[] p, long sp) {
        return pushLong(p, sp - 2, -longAt(p, sp - 2));
    }

    static long lshl(long[] p, long sp) {
        return pushLong(p, sp - 3, longAt(p, sp - 3) << intAt(p, sp - 1));
    }

    static long lshr(long[] p, long sp) {
        return pushLong(p, sp - 3, longAt(p, sp - 3) >> intAt(p, sp - 1));
    }

    static long lushr(long[] p, long sp) {
        return pushLong(p, sp - 3, longAt(p, sp - 3) >>> intAt(p, sp - 1));
    }

    static long fadd(long[] p, long sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) + floatAt(p, sp - 1));
    }

    static long fsub(long[] p, long sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) - floatAt(p, sp - 1));
    }

    static long fmul(long[] p, long sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) * floatAt(p, sp - 1));
    }

    static long fdiv(long[] p, long sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) / floatAt(p, sp - 1));
    }

    static long frem(long[] p, long sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) % floatAt(p, sp - 1));
    }

    static long fneg(long[] p, long sp) {
        return pushFloat(p, sp - 1, -floatAt(p, sp - 1));
    }

    static long dadd(long[] p, long sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) + doubleAt(p, sp - 2));
    }

    static long dsub(long[] p, long sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) - doubleAt(p, sp - 2));
    }

    static long dmul(long[] p, long sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) * doubleAt(p, sp - 2));
    }

    static long ddiv(long[] p, long sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) / doubleAt(p, sp - 2));
    }

    static long drem(long[] p, long sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) % doubleAt(p, sp - 2));
    }

    static long dneg(long[] p, long sp) {
        return pushDouble(p, sp - 2, -doubleAt(p, sp - 2));
    }

    static long i2l(long[] p, long sp) {
        return pushLong(p, sp - 1, (long) intAt(p, sp - 1));
    }

    static long i2f(long[] p, long sp) {
        return pushFloat(p, sp - 1, (float) intAt(p, sp - 1));
    }

    static long i2d(long[] p, long sp) {
        return pushDouble(p, sp - 1, (double) intAt(p, sp - 1));
    }

    static long l2i(long[] p, long sp) {
        return pushInt(p, sp - 2, (int) longAt(p, sp - 2));
    }

    static long l2f(long[] p, long sp) {
        return pushFloat(p, sp - 2, (float) longAt(p, sp - 2));
    }

    static long l2d(long[] p, long sp) {
        return pushDouble(p, sp - 2, (double) longAt(p, sp - 2));
    }

    static long f2i(long[] p, long sp) {
        return pushInt(p, sp - 1, (int) floatAt(p, sp - 1));
    }

    static long f2l(long[] p, long sp) {
        return pushLong(p, sp - 1, (long) floatAt(p, sp - 1));
    }

    static long f2d(long[] p, long sp) {
        return pushDouble(p, sp - 1, (double) floatAt(p, sp - 1));
    }

    static long d2i(long[] p, long sp) {
        return pushInt(p, sp - 2, (int) doubleAt(p, sp - 2));
    }

    static long d2l(long[] p, long sp) {
        return pushLong(p, sp - 2, (long) doubleAt(p, sp - 2));
    }

    static long d2f(long[] p, long sp) {
        return pushFloat(p, sp - 2, (float) doubleAt(p, sp - 2));
    }

    static long i2b(long[] p, long sp) {
        return pushInt(p, sp - 1, (byte) intAt(p, sp - 1));
    }

    static long i2c(long[] p, long sp) {
        return pushInt(p, sp - 1, (char) intAt(p, sp - 1));
    }

    static long i2s(long[] p, long sp) {
        return pushInt(p, sp - 1, (short) intAt(p, sp - 1));
    }

    static long lcmp(long[] p, long sp) {
        return pushInt(p, sp - 4, Long.compare(longAt(p, sp - 4), longAt(p, sp - 2)));
    }

    static long fcmp(Operation op, long[] p, long sp) {
        return pushInt(p, sp - 2, order(floatAt(p, sp - 2), floatAt(p, sp - 1), op.a));
    }

    static long dcmp(Operation op, long[] p, long sp) {
        return pushInt(p, sp - 4, order(doubleAt(p, sp - 4), doubleAt(p, sp - 2), op.a));
    }

    static int order(double value1, double value2, int ifNan) {
        if (value1 > value2) {
            return 1;
        } else if (value1 == value2) {
            return 0;
        }
        return value1 < value2 ? -1 : ifNan;
    }
}
