package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.runtime.Operation;

/** The stack machine's arithmetic (JVMS 6.5). Each method returns the new stack pointer. */
final class StackArithmetic {
    private StackArithmetic() {}

    static int iadd(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) + intAt(p, sp - 1));
    }

    static int isub(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) - intAt(p, sp - 1));
    }

    static int imul(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) * intAt(p, sp - 1));
    }

    static int idiv(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) / intAt(p, sp - 1));
    }

    static int irem(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) % intAt(p, sp - 1));
    }

    static int iand(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) & intAt(p, sp - 1));
    }

    static int ior(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) | intAt(p, sp - 1));
    }

    static int ixor(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) ^ intAt(p, sp - 1));
    }

    static int ineg(long[] p, int sp) {
        return pushInt(p, sp - 1, -intAt(p, sp - 1));
    }

    static int ishl(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) << intAt(p, sp - 1));
    }

    static int ishr(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) >> intAt(p, sp - 1));
    }

    static int iushr(long[] p, int sp) {
        return pushInt(p, sp - 2, intAt(p, sp - 2) >>> intAt(p, sp - 1));
    }

    static int ladd(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) + longAt(p, sp - 2));
    }

    static int lsub(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) - longAt(p, sp - 2));
    }

    static int lmul(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) * longAt(p, sp - 2));
    }

    static int ldiv(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) / longAt(p, sp - 2));
    }

    static int lrem(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) % longAt(p, sp - 2));
    }

    static int land(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) & longAt(p, sp - 2));
    }

    static int lor(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) | longAt(p, sp - 2));
    }

    static int lxor(long[] p, int sp) {
        return pushLong(p, sp - 4, longAt(p, sp - 4) ^ longAt(p, sp - 2));
    }

    static int lneg(long[] p, int sp) {
        return pushLong(p, sp - 2, -longAt(p, sp - 2));
    }

    static int lshl(long[] p, int sp) {
        return pushLong(p, sp - 3, longAt(p, sp - 3) << intAt(p, sp - 1));
    }

    static int lshr(long[] p, int sp) {
        return pushLong(p, sp - 3, longAt(p, sp - 3) >> intAt(p, sp - 1));
    }

    static int lushr(long[] p, int sp) {
        return pushLong(p, sp - 3, longAt(p, sp - 3) >>> intAt(p, sp - 1));
    }

    static int fadd(long[] p, int sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) + floatAt(p, sp - 1));
    }

    static int fsub(long[] p, int sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) - floatAt(p, sp - 1));
    }

    static int fmul(long[] p, int sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) * floatAt(p, sp - 1));
    }

    static int fdiv(long[] p, int sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) / floatAt(p, sp - 1));
    }

    static int frem(long[] p, int sp) {
        return pushFloat(p, sp - 2, floatAt(p, sp - 2) % floatAt(p, sp - 1));
    }

    static int fneg(long[] p, int sp) {
        return pushFloat(p, sp - 1, -floatAt(p, sp - 1));
    }

    static int dadd(long[] p, int sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) + doubleAt(p, sp - 2));
    }

    static int dsub(long[] p, int sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) - doubleAt(p, sp - 2));
    }

    static int dmul(long[] p, int sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) * doubleAt(p, sp - 2));
    }

    static int ddiv(long[] p, int sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) / doubleAt(p, sp - 2));
    }

    static int drem(long[] p, int sp) {
        return pushDouble(p, sp - 4, doubleAt(p, sp - 4) % doubleAt(p, sp - 2));
    }

    static int dneg(long[] p, int sp) {
        return pushDouble(p, sp - 2, -doubleAt(p, sp - 2));
    }

    static int i2l(long[] p, int sp) {
        return pushLong(p, sp - 1, (long) intAt(p, sp - 1));
    }

    static int i2f(long[] p, int sp) {
        return pushFloat(p, sp - 1, (float) intAt(p, sp - 1));
    }

    static int i2d(long[] p, int sp) {
        return pushDouble(p, sp - 1, (double) intAt(p, sp - 1));
    }

    static int l2i(long[] p, int sp) {
        return pushInt(p, sp - 2, (int) longAt(p, sp - 2));
    }

    static int l2f(long[] p, int sp) {
        return pushFloat(p, sp - 2, (float) longAt(p, sp - 2));
    }

    static int l2d(long[] p, int sp) {
        return pushDouble(p, sp - 2, (double) longAt(p, sp - 2));
    }

    static int f2i(long[] p, int sp) {
        return pushInt(p, sp - 1, (int) floatAt(p, sp - 1));
    }

    static int f2l(long[] p, int sp) {
        return pushLong(p, sp - 1, (long) floatAt(p, sp - 1));
    }

    static int f2d(long[] p, int sp) {
        return pushDouble(p, sp - 1, (double) floatAt(p, sp - 1));
    }

    static int d2i(long[] p, int sp) {
        return pushInt(p, sp - 2, (int) doubleAt(p, sp - 2));
    }

    static int d2l(long[] p, int sp) {
        return pushLong(p, sp - 2, (long) doubleAt(p, sp - 2));
    }

    static int d2f(long[] p, int sp) {
        return pushFloat(p, sp - 2, (float) doubleAt(p, sp - 2));
    }

    static int i2b(long[] p, int sp) {
        return pushInt(p, sp - 1, (byte) intAt(p, sp - 1));
    }

    static int i2c(long[] p, int sp) {
        return pushInt(p, sp - 1, (char) intAt(p, sp - 1));
    }

    static int i2s(long[] p, int sp) {
        return pushInt(p, sp - 1, (short) intAt(p, sp - 1));
    }

    static int lcmp(long[] p, int sp) {
        return pushInt(p, sp - 4, Long.compare(longAt(p, sp - 4), longAt(p, sp - 2)));
    }

    static int fcmp(Operation op, long[] p, int sp) {
        return pushInt(p, sp - 2, order(floatAt(p, sp - 2), floatAt(p, sp - 1), op.a));
    }

    static int dcmp(Operation op, long[] p, int sp) {
        return pushInt(p, sp - 4, order(doubleAt(p, sp - 4), doubleAt(p, sp - 2), op.a));
    }

    private static int order(double value1, double value2, int ifNan) {
        if (value1 > value2) {
            return 1;
        } else if (value1 == value2) {
            return 0;
        }
        return value1 < value2 ? -1 : ifNan;
    }
}
