package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.OperandStack.*;

import dev.unstack.regvm.execute.CallGuard;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.SwitchTable;

/**
 * The stack machine's branches. Their operands have been popped, and lie from {@code sp} up. Each returns the operation
 * to go on with. A negated condition needs no opcode: its two successors change places.
 */
final class Conditions {
    private Conditions() {}

    static Operation ifZero(Operation op, long[] p, long sp) {
        return op.successor(intAt(p, sp) == 0);
    }

    static Operation ifBelow(Operation op, long[] p, long sp) {
        return op.successor(intAt(p, sp) < op.c);
    }

    static Operation ifEqual(Operation op, long[] p, long sp) {
        return op.successor(intAt(p, sp) == intAt(p, sp + 1));
    }

    static Operation ifLess(Operation op, long[] p, long sp) {
        return op.successor(longAt(p, sp) < longAt(p, sp + 1) + op.c);
    }

    static Operation ifNull(Operation op, Object[] r, long sp) {
        return op.successor(referenceAt(r, sp) == null);
    }

    static Operation ifSame(Operation op, Object[] r, long sp) {
        return op.successor(referenceAt(r, sp) == referenceAt(r, sp + 1));
    }

    static Operation ifLongs(Operation op, long[] p, long sp) {
        return ifOrder(op, Long.compare(longAt(p, sp), longAt(p, sp + 2)));
    }

    static Operation ifFloats(Operation op, long[] p, long sp) {
        return ifOrder(op, StackArithmetic.order(floatAt(p, sp), floatAt(p, sp + 1), 1));
    }

    static Operation ifDoubles(Operation op, long[] p, long sp) {
        return ifOrder(op, StackArithmetic.order(doubleAt(p, sp), doubleAt(p, sp + 2), 1));
    }

    private static Operation ifOrder(Operation op, int order) {
        return op.successor((op.mask >> (order + 1) & 1) != 0);
    }

    static Operation ifSelects(Operation op, Object[] r, long sp) {
        return op.successor(CallGuard.holds(op, referenceAt(r, sp)));
    }

    static Operation jumpByTable(Operation op, long[] p, long sp) {
        return ((SwitchTable) op.object).index(intAt(p, sp));
    }

    static Operation jumpBySearch(Operation op, long[] p, long sp) {
        return ((SwitchTable) op.object).search(intAt(p, sp));
    }
}
