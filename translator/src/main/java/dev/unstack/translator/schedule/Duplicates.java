package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.DUP2;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.stackcode.StackInstruction.Push;

/** Copies what has just been pushed instead of pushing it again, as for {@code a.x += 1} and {@code a[i] += 1}. */
final class Duplicates {
    private Duplicates() {}

    static void shareAdjacentLoads(Draft draft) {
        Node node = draft.entry.previous;
        while (node != draft.entry) {
            Node before = node.previous;
            if (node.pushes == 1
                    && before.pushes == 1
                    && pushSame(node, before.previous)
                    && pushSame(before, before.previous.previous)) {
                node.remove();
                before.replaceWith(DUP2);
                node = before;
            } else if (node.isLoad() && pushSame(node, before)) {
                node.replaceWith(Shuffles.duplicate(node.pushes, 0));
            }
            node = node.previous;
        }
    }

    private static boolean pushSame(Node one, Node other) {
        if (one.isLoad()) {
            return other.isLoad() && other.names(one.variable());
        }
        return one.instruction() instanceof Push push
                && push.constant() instanceof Constant.OfInt
                && push.equals(other.instruction());
    }
}
