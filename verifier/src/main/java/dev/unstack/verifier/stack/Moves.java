package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.Slots;

/** The instructions that only move a value. Each returns the new stack pointer. */
final class Moves {
    private Moves() {}

    /** Pushes a primitive of {@code a} slots: local {@code b} or a constant, whichever the mask lets through. */
    static int push(Operation op, long[] p, int sp) {
        Slots.set(p, sp, (Slots.get(p, op.b) & op.mask) + op.constant);
        return sp + op.a;
    }

    static int aload(Operation op, Object[] r, int sp) {
        return pushReference(r, sp, referenceAt(r, op.b));
    }

    static int aconst(Operation op, Object[] r, int sp) {
        return pushReference(r, sp, op.object);
    }

    static int store(Operation op, long[] p, int sp) {
        Slots.set(p, op.b, Slots.get(p, sp - op.a));
        return sp - op.a;
    }

    static int astore(Operation op, Object[] r, int sp) {
        Slots.setReference(r, op.b, referenceAt(r, sp - 1));
        return sp - 1;
    }

    static int iinc(Operation op, long[] p, int sp) {
        Slots.set(p, op.b, intAt(p, op.b) + op.c);
        return sp;
    }

    static int pop(Operation op, int sp) {
        return sp - op.a;
    }

    static int dup(long[] p, Object[] r, int sp) {
        copy(p, r, sp - 1, sp);
        return sp + 1;
    }

    static int dup2(long[] p, Object[] r, int sp) {
        copy(p, r, sp - 2, sp);
        copy(p, r, sp - 1, sp + 1);
        return sp + 2;
    }

    /** Copies the top {@code a} slots to below the top {@code b}. */
    static int dupUnder(Operation op, long[] p, Object[] r, int sp) {
        for (int slot = sp - 1; slot >= sp - op.b; slot--) {
            copy(p, r, slot, slot + op.a);
        }
        copy(p, r, sp, sp - op.b);
        copy(p, r, sp + op.a - 1, sp - op.b + op.a - 1);
        return sp + op.a;
    }

    static int swap(long[] p, Object[] r, int sp) {
        long bits = longAt(p, sp - 1);
        Object reference = referenceAt(r, sp - 1);
        copy(p, r, sp - 2, sp - 1);
        Slots.set(p, sp - 2, bits);
        Slots.setReference(r, sp - 2, reference);
        return sp;
    }

    /** These instructions do not say what type they move, so both halves of the slot go. */
    private static void copy(long[] p, Object[] r, int from, int to) {
        Slots.set(p, to, Slots.get(p, from));
        Slots.setReference(r, to, Slots.reference(r, from));
    }
}
