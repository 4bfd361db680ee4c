package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Operands.*;

import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.Slots;
import dev.unstack.regvm.runtime.SwitchTable;
import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;

/**
 * The register machine's branches. Each returns the operation to go on with. A negated condition needs no opcode: its
 * two successors change places.
 */
final class Branches {
    private Branches() {}

    static Operation ifEqual(Operation op, long[] p) {
        return first(op, p) == last(op, p) ? op.target : op.next;
    }

    static Operation ifLess(Operation op, long[] p) {
        return first(op, p) < last(op, p) ? op.target : op.next;
    }

    static Operation ifFloatEqual(Operation op, long[] p) {
        return asFloat(first(op, p)) == asFloat(last(op, p)) ? op.target : op.next;
    }

    static Operation ifFloatLess(Operation op, long[] p) {
        return asFloat(left(op, p)) < asFloat(right(op, p)) ? op.target : op.next;
    }

    static Operation ifFloatAtMost(Operation op, long[] p) {
        return asFloat(left(op, p)) <= asFloat(right(op, p)) ? op.target : op.next;
    }

    static Operation ifDoubleEqual(Operation op, long[] p) {
        return asDouble(first(op, p)) == asDouble(last(op, p)) ? op.target : op.next;
    }

    static Operation ifDoubleLess(Operation op, long[] p) {
        return asDouble(left(op, p)) < asDouble(right(op, p)) ? op.target : op.next;
    }

    static Operation ifDoubleAtMost(Operation op, long[] p) {
        return asDouble(left(op, p)) <= asDouble(right(op, p)) ? op.target : op.next;
    }

    static Operation ifSame(Operation op, Object[] r) {
        return firstReference(op, r) == Slots.reference(r, op.c) ? op.target : op.next;
    }

    static Operation ifConstant(Operation op, Object[] r) {
        return firstReference(op, r) == op.object ? op.target : op.next;
    }

    static Operation ifSelects(Operation op, Object[] r) {
        return selects(op, firstReference(op, r)) ? op.target : op.next;
    }

    static Operation jumpByTable(Operation op, long[] p) {
        return ((SwitchTable) op.object).targetFor((int) last(op, p));
    }

    /** Remembers one class that passes. Any that a racing thread stores is as good. */
    private static boolean selects(Operation op, @Nullable Object receiver) {
        if (receiver == null) {
            return false;
        } else if (receiver.getClass() == op.type) {
            return true;
        }
        boolean selects = op.call.isKnownToSelect(receiver, (MethodInfo) op.object);
        if (selects && op.type == null) {
            op.type = receiver.getClass();
        }
        return selects;
    }
}
