package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.GOTO;

import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.stackcode.StackEffect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Removes what scheduling has made idle, once the variables have their slots. */
final class Cleanup {
    private Cleanup() {}

    static void run(Draft draft) {
        List<Node> emptied = new ArrayList<>();
        for (Node node = draft.entry.previous; node != draft.entry; node = node.previous) {
            Node before = node.previous;
            if (undoes(node, before)) {
                node.remove();
                before.remove();
                node = before;
                emptied.add(before.previous);
            } else if (node.isPop() && returnsWithoutNeeding(node)) {
                node.remove();
            }
        }
        for (Node label : emptied) {
            // A detour whose copies have vanished is only a jump.
            if (label.isLabel() && !label.isHandler && label.next.opcode() == GOTO) {
                for (Node branch : List.copyOf(label.sources)) {
                    branch.redirect(label, label.next.targets.get(0));
                }
            }
        }
        draft.removeUnusedLabels();
        removeJumps(draft, jump -> !jump.previous.fallsThrough());
        removeJumps(draft, jump -> jump.next == jump.targets.get(0));
    }

    private static void removeJumps(Draft draft, Predicate<Node> isIdle) {
        for (Node node : draft.nodes()) {
            if (node.opcode() == GOTO && isIdle.test(node)) {
                node.remove();
            }
        }
    }

    private static boolean undoes(Node node, Node push) {
        return node.isStore()
                ? push.isLoad() && push.variable().slot == node.variable().slot
                : node.isPop() && push.isPush() && push.pushes == node.pops;
    }

    /** A return drops the whole stack. Nothing may be called on the way, which could tell that a reference is kept. */
    private static boolean returnsWithoutNeeding(Node pop) {
        int height = pop.depthAfter();
        Node at = pop.next;
        while (at.isInsideBlock() && at.floor() >= height && !StackEffect.canThrow(at.instruction())) {
            at = at.next;
        }
        return RawOpcodes.isReturn(at.opcode()) && at.floor() >= height;
    }
}
