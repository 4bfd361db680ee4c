package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The linked guard of an inlined call: would the call select the method that was inlined? One that cannot be linked is
 * false, and the real call behind it throws what is due.
 */
@SuppressWarnings("NullAway") // a guard that can hold has both its parts
public final class CallGuard {
    private final @Nullable Call call;
    private final @Nullable MethodInfo selected;

    /** Links a guard in some code, and fills the tables for its first receiver. */
    public CallGuard(Code code, RuntimePool pool, MethodRef named, MethodRef hoped, @Nullable Object receiver) {
        call = resolve(pool, named);
        ClassFile declarer = code.method.owner().namespace().find(hoped.owner());
        selected = declarer == null ? null : declarer.method(hoped.name(), hoped.descriptor());
        if (canHold() && receiver != null) {
            call.prepareFor(receiver);
        }
    }

    private static @Nullable Call resolve(RuntimePool pool, MethodRef named) {
        try {
            return Call.resolve(pool, named, named.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL);
        } catch (LinkageError e) {
            return null;
        }
    }

    public boolean canHold() {
        return call != null && selected != null;
    }

    /** Fills in a branch, so that it is taken when the guard holds. If it never can, both ways are the same. */
    public void fillIn(Operation op, boolean isNegated) {
        Operation whenTrue = isNegated ? op.next : op.target;
        Operation whenFalse = isNegated ? op.target : op.next;
        op.target = canHold() ? whenTrue : whenFalse;
        op.next = whenFalse;
        op.call = call;
        op.object = selected;
    }

    /** The test, for a dispatch loop. */
    public static boolean holds(Operation op, @Nullable Object receiver) {
        return receiver != null && (receiver.getClass() == op.type || holdsByTable(op, receiver));
    }

    private static boolean holdsByTable(Operation op, Object receiver) {
        boolean selects = op.call.isKnownToSelect(receiver, (MethodInfo) op.object);
        if (selects) {
            remember(op, receiver);
        }
        return selects;
    }

    /** Remembers one class that passes. Any that a racing thread stores is as good. */
    private static void remember(Operation op, Object receiver) {
        if (op.type == null) {
            op.type = receiver.getClass();
        }
    }
}
