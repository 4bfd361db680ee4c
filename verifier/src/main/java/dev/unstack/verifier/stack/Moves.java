package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Slots;

/** The instructions that only move a value. Each returns the new stack pointer. */
final class Moves {
    private Moves() {}

    static long push(Operation op, long[] p, long sp) {
        Slots.set(p, sp, localOrConstant(op, p));
        return sp + 1;
    }

    static long push2(Operation op, long[] p, long sp) {
        return pushLong(p, sp, localOrConstant(op, p));
    }

    /** Local {@code b} or a constant, whichever the mask lets through. So one opcode serves for both. */
    private static long localOrConstant(Operation op, long[] p) {
        return (Slots.get(p, op.b) & op.mask) + op.constant;
    }

    static long aload(Operation op, Object[] r, long sp) {
        return pushReference(r, sp, referenceAt(r, op.b));
    }

    static long aconst(Operation op, Object[] r, long sp) {
        return pushReference(r, sp, op.object);
    }

    static long store(Operation op, long[] p, long sp) {
        Slots.set(p, op.b, Slots.get(p, sp - 1));
        return sp - 1;
    }

    static long store2(Operation op, long[] p, long sp) {
        Slots.set(p, op.b, Slots.get(p, sp - 2));
        return sp - 2;
    }

    static long astore(Operation op, Object[] r, long sp) {
        Slots.setReference(r, op.b, referenceAt(r, sp - 1));
        return sp - 1;
    }

    static long iinc(Operation op, long[] p, long sp) {
        Slots.set(p, op.b, intAt(p, op.b) + op.c);
        return sp;
    }

    static long pop(Operation op, long sp) {
        return sp - op.a;
    }

    static long dup(long[] p, Object[] r, long sp) {
        copy(p, r, sp - 1, sp);
        return sp + 1;
    }

    static long dup2(long[] p, Object[] r, long sp) {
        copy(p, r, sp - 2, sp);
        copy(p, r, sp - 1, sp + 1);
        return sp + 2;
    }

    /** Copies the top {@code a} slots to below the top {@code b}. */
    static long dupUnder(Operation op, long[] p, Object[] r, long sp) {
        return dupUnder(p, r, sp, op.a, op.b);
    }

    private static long dupUnder(long[] p, Object[] r, long sp, int copied, int passed) {
        moveUp(p, r, sp - passed, passed, copied);
        moveUp(p, r, sp, copied, -passed);
        return sp + copied;
    }

    private static void moveUp(long[] p, Object[] r, long first, int count, int distance) {
        while (--count >= 0) {
            copy(p, r, first + count, first + count + distance);
        }
    }

    static long swap(long[] p, Object[] r, long sp) {
        exchange(p, r, sp - 1, sp - 2);
        return sp;
    }

    private static void exchange(long[] p, Object[] r, long upper, long lower) {
        long bits = longAt(p, upper);
        Object reference = referenceAt(r, upper);
        copy(p, r, lower, upper);
        Slots.set(p, lower, bits);
        Slots.setReference(r, lower, reference);
    }

    /** These instructions do not say what type they move, so both halves of the slot go. */
    private static void copy(long[] p, Object[] r, long from, long to) {
        Slots.set(p, to, Slots.get(p, from));
        Slots.setReference(r, to, Slots.reference(r, from));
    }
}
