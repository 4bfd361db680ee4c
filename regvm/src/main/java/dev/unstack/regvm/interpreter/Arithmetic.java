package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Operands.*;

import dev.unstack.regvm.execute.Operation;

/**
 * The register machine's arithmetic, one method for each opcode. Each returns the operation to go on with. As an int is
 * held sign-extended, the bitwise operations and the conversions from a whole number serve ints and longs alike.
 */
final class Arithmetic {
    private Arithmetic() {}

    static Operation move(Operation op, long[] p) {
        return result(op, p, last(op, p));
    }

    static Operation iadd(Operation op, long[] p) {
        return result(op, p, (int) first(op, p) + (int) last(op, p));
    }

    /** The minuend is the last operand, since subtracting a constant is an addition. */
    static Operation isub(Operation op, long[] p) {
        return result(op, p, (int) last(op, p) - (int) first(op, p));
    }

    static Operation imul(Operation op, long[] p) {
        int product = (int) first(op, p) * (int) last(op, p);
        return result(op, p, product);
    }

    static Operation idiv(Operation op, long[] p) {
        return result(op, p, (int) left(op, p) / (int) right(op, p));
    }

    static Operation irem(Operation op, long[] p) {
        return result(op, p, (int) left(op, p) % (int) right(op, p));
    }

    static Operation ishl(Operation op, long[] p) {
        return result(op, p, (int) left(op, p) << (int) right(op, p));
    }

    static Operation ishr(Operation op, long[] p) {
        return result(op, p, (int) left(op, p) >> (int) right(op, p));
    }

    static Operation iushr(Operation op, long[] p) {
        return result(op, p, (int) left(op, p) >>> (int) right(op, p));
    }

    static Operation and(Operation op, long[] p) {
        return result(op, p, first(op, p) & last(op, p));
    }

    static Operation or(Operation op, long[] p) {
        return result(op, p, first(op, p) | last(op, p));
    }

    static Operation xor(Operation op, long[] p) {
        return result(op, p, first(op, p) ^ last(op, p));
    }

    static Operation ladd(Operation op, long[] p) {
        return result(op, p, first(op, p) + last(op, p));
    }

    /** As {@link #isub}. */
    static Operation lsub(Operation op, long[] p) {
        return result(op, p, last(op, p) - first(op, p));
    }

    static Operation lmul(Operation op, long[] p) {
        return result(op, p, first(op, p) * last(op, p));
    }

    static Operation ldiv(Operation op, long[] p) {
        return result(op, p, left(op, p) / right(op, p));
    }

    static Operation lrem(Operation op, long[] p) {
        return result(op, p, left(op, p) % right(op, p));
    }

    static Operation lshl(Operation op, long[] p) {
        return result(op, p, left(op, p) << (int) right(op, p));
    }

    static Operation lshr(Operation op, long[] p) {
        return result(op, p, left(op, p) >> (int) right(op, p));
    }

    static Operation lushr(Operation op, long[] p) {
        return result(op, p, left(op, p) >>> (int) right(op, p));
    }

    static Operation fadd(Operation op, long[] p) {
        return floatResult(op, p, asFloat(first(op, p)) + asFloat(last(op, p)));
    }

    static Operation fsub(Operation op, long[] p) {
        return floatResult(op, p, asFloat(left(op, p)) - asFloat(right(op, p)));
    }

    static Operation fmul(Operation op, long[] p) {
        return floatResult(op, p, asFloat(first(op, p)) * asFloat(last(op, p)));
    }

    static Operation fdiv(Operation op, long[] p) {
        return floatResult(op, p, asFloat(left(op, p)) / asFloat(right(op, p)));
    }

    static Operation dadd(Operation op, long[] p) {
        return doubleResult(op, p, asDouble(first(op, p)) + asDouble(last(op, p)));
    }

    static Operation dsub(Operation op, long[] p) {
        return doubleResult(op, p, asDouble(left(op, p)) - asDouble(right(op, p)));
    }

    static Operation dmul(Operation op, long[] p) {
        return doubleResult(op, p, asDouble(first(op, p)) * asDouble(last(op, p)));
    }

    static Operation ddiv(Operation op, long[] p) {
        return doubleResult(op, p, asDouble(left(op, p)) / asDouble(right(op, p)));
    }

    static Operation l2f(Operation op, long[] p) {
        return floatResult(op, p, (float) first(op, p));
    }

    static Operation l2d(Operation op, long[] p) {
        return doubleResult(op, p, (double) first(op, p));
    }

    static Operation f2d(Operation op, long[] p) {
        return doubleResult(op, p, asFloat(first(op, p)));
    }

    static Operation d2f(Operation op, long[] p) {
        return floatResult(op, p, (float) asDouble(first(op, p)));
    }

    static Operation f2i(Operation op, long[] p) {
        return result(op, p, (int) asFloat(first(op, p)));
    }

    static Operation f2l(Operation op, long[] p) {
        return result(op, p, (long) asFloat(first(op, p)));
    }

    static Operation d2i(Operation op, long[] p) {
        return result(op, p, (int) asDouble(first(op, p)));
    }

    static Operation d2l(Operation op, long[] p) {
        return result(op, p, (long) asDouble(first(op, p)));
    }

    /** Keeps the low bits, and extends their sign. */
    static Operation narrow(Operation op, long[] p) {
        return result(op, p, first(op, p) << op.c >> op.c);
    }

    static Operation lcmp(Operation op, long[] p) {
        return result(op, p, Long.compare(left(op, p), right(op, p)));
    }

    static Operation fcmp(Operation op, long[] p) {
        return result(op, p, compare(asFloat(left(op, p)), asFloat(right(op, p)), op.extra));
    }

    static Operation dcmp(Operation op, long[] p) {
        return result(op, p, compare(asDouble(left(op, p)), asDouble(right(op, p)), op.extra));
    }

    /** Like {@link #drem}, this is a call into HotSpot's runtime, and so it is kept out of the loop. */
    static long frem(long dividend, long divisor) {
        return Float.floatToRawIntBits(asFloat(dividend) % asFloat(divisor));
    }

    static long drem(long dividend, long divisor) {
        return Double.doubleToRawLongBits(asDouble(dividend) % asDouble(divisor));
    }

    private static int compare(double left, double right, int ifUnordered) {
        if (left < right) {
            return -1;
        }
        return left > right ? 1 : left == right ? 0 : ifUnordered;
    }
}
