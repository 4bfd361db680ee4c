package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Operands.*;

import dev.unstack.regvm.execute.CallGuard;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Slots;
import dev.unstack.regvm.execute.SwitchTable;

/**
 * The register machine's branches. Each returns the operation to go on with. A negated condition needs no opcode: its
 * two successors change places.
 */
final class Branches {
    private Branches() {}

    static Operation ifEqual(Operation op, long[] p) {
        return op.successor(first(op, p) == last(op, p));
    }

    static Operation ifLess(Operation op, long[] p) {
        return op.successor(first(op, p) < last(op, p));
    }

    static Operation ifFloatEqual(Operation op, long[] p) {
        return op.successor(asFloat(first(op, p)) == asFloat(last(op, p)));
    }

    static Operation ifFloatLess(Operation op, long[] p) {
        return op.successor(asFloat(left(op, p)) < asFloat(right(op, p)));
    }

    static Operation ifFloatAtMost(Operation op, long[] p) {
        return op.successor(asFloat(left(op, p)) <= asFloat(right(op, p)));
    }

    static Operation ifDoubleEqual(Operation op, long[] p) {
        return op.successor(asDouble(first(op, p)) == asDouble(last(op, p)));
    }

    static Operation ifDoubleLess(Operation op, long[] p) {
        return op.successor(asDouble(left(op, p)) < asDouble(right(op, p)));
    }

    static Operation ifDoubleAtMost(Operation op, long[] p) {
        return op.successor(asDouble(left(op, p)) <= asDouble(right(op, p)));
    }

    static Operation ifSame(Operation op, Object[] r) {
        return op.successor(firstReference(op, r) == Slots.reference(r, op.c));
    }

    static Operation ifConstant(Operation op, Object[] r) {
        return op.successor(firstReference(op, r) == op.object);
    }

    static Operation ifSelects(Operation op, Object[] r) {
        return op.successor(CallGuard.holds(op, firstReference(op, r)));
    }

    static Operation jumpByTable(Operation op, long[] p) {
        return ((SwitchTable) op.object).index((int) last(op, p));
    }

    static Operation jumpBySearch(Operation op, long[] p) {
        return ((SwitchTable) op.object).search((int) last(op, p));
    }
}
