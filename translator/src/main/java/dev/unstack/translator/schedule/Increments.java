package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ISUB;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import org.jspecify.annotations.Nullable;

/**
 * Uses {@code iinc}: "push k, add, store j" becomes "store j, increment j". If the value came from a local, the store
 * is a copy, which vanishes when the two share a slot.
 */
final class Increments {
    private Increments() {}

    /** For {@code j = i + k} where j is i, or is copied back to it. Such a counter is best off in its local. */
    static void formForCounters(Draft draft) {
        for (Variable result : draft.variables()) {
            for (Node store : result.stores) {
                Node load = store.previous.previous.previous;
                Increment increment = incrementBefore(store);
                if (increment != null && load.isLoad() && isSameCounter(result, load.variable())) {
                    load.variable().isPinned = true;
                    form(store, increment);
                    if (!load.names(result)) {
                        keepOldValueAside(load);
                    }
                }
            }
        }
    }

    static void formRemaining(Draft draft) {
        for (Node node : draft.nodes()) {
            Increment increment = node.isStore() ? incrementBefore(node) : null;
            if (increment != null) {
                form(node, increment);
            }
        }
    }

    private static @Nullable Increment incrementBefore(Node store) {
        int operation = store.previous.opcode();
        if ((operation == IADD || operation == ISUB)
                && store.previous.previous.instruction() instanceof Push push
                && push.constant() instanceof Constant.OfInt number) {
            int amount = operation == IADD ? number.value() : -number.value();
            return amount == (short) amount ? new Increment(0, amount) : null;
        }
        return null;
    }

    private static boolean isSameCounter(Variable result, Variable operand) {
        for (int i = 0; result != operand && i < result.loads.size(); i++) {
            Node next = result.loads.get(i).next;
            if (next.isStore() && next.names(operand)) {
                return true;
            }
        }
        return result == operand;
    }

    private static void form(Node store, Increment increment) {
        store.previous.previous.remove();
        store.previous.remove();
        store.append(store.sibling(increment).naming(store.variable()));
        store.variable().isPinned = true;
    }

    /** As in {@code while (n-- > 0)}: what reads the old value later in the block gets it from a copy. */
    private static void keepOldValueAside(Node load) {
        Variable counter = load.variable();
        var old = new Variable(counter.type, counter.name);
        boolean isRead = false;
        for (Node at = load.next; at.isInsideBlock() && (at.isLoad() || !at.names(counter)); at = at.next) {
            if (at.names(counter)) {
                at.naming(old);
                isRead = true;
            }
        }
        if (isRead) {
            load.previous.append(counter.loadLike(load)).append(old.storeLike(load));
        }
    }
}
