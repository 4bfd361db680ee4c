package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.SwitchTable;

/**
 * The stack machine's branches. Their operands have been popped, and lie from {@code sp} up. Each returns the operation
 * to go on with. A negated condition needs no opcode: its two successors change places.
 */
final class Conditions {
    private Conditions() {}

    static Operation ifZero(Operation op, long[] p, int sp) {
        return intAt(p, sp) == 0 ? op.target : op.next;
    }

    static Operation ifBelow(Operation op, long[] p, int sp) {
        return intAt(p, sp) < op.c ? op.target : op.next;
    }

    static Operation ifEqual(Operation op, long[] p, int sp) {
        return intAt(p, sp) == intAt(p, sp + 1) ? op.target : op.next;
    }

    static Operation ifLess(Operation op, long[] p, int sp) {
        return longAt(p, sp) < longAt(p, sp + 1) + op.c ? op.target : op.next;
    }

    static Operation ifNull(Operation op, Object[] r, int sp) {
        return referenceAt(r, sp) == null ? op.target : op.next;
    }

    static Operation ifSame(Operation op, Object[] r, int sp) {
        return referenceAt(r, sp) == referenceAt(r, sp + 1) ? op.target : op.next;
    }

    static Operation jumpByTable(Operation op, long[] p, int sp) {
        return ((SwitchTable) op.object).targetFor(intAt(p, sp));
    }
}
