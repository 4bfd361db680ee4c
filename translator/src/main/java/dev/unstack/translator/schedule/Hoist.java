package dev.unstack.translator.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the pushes that come just before a load up to where the loaded value starts to be computed, so that the value
 * arrives on top of them. That is how javac compiles {@code f(a, b + c)}, and also {@code f(a, b ? c : d)}.
 */
final class Hoist {
    private static final int MAX_DISTANCE = 600;

    private final Node load;
    private final List<Node> pushes;
    private final List<Node> passed;
    private final int slots;

    private Hoist(Node load, List<Node> pushes, List<Node> passed) {
        this.load = load;
        this.pushes = pushes;
        this.passed = passed;
        slots = load.depth - pushes.get(0).depth;
    }

    /** Moves the pushes, and returns the means to move them back; or returns null if there are none that can move. */
    static @Nullable Hoist before(Draft draft, Node load) {
        Node first = load;
        while (first.previous.isPush() && !first.previous.names(load.variable())) {
            first = first.previous;
        }
        List<Node> pushes = new ArrayList<>();
        for (Node push = first; push != load; push = push.next) {
            pushes.add(push);
        }
        List<Node> passed = pushes.isEmpty() ? List.of() : regionBefore(draft, pushes, load.variable());
        if (passed.isEmpty()) {
            return null;
        }
        var hoist = new Hoist(load, pushes, passed);
        hoist.moveBefore(passed.get(passed.size() - 1), hoist.slots);
        return hoist;
    }

    void undo() {
        moveBefore(load, -slots);
    }

    private void moveBefore(Node place, int deepening) {
        for (Node node : passed) {
            node.depth += deepening;
        }
        for (Node push : pushes) {
            push.remove();
        }
        for (Node push : pushes) {
            place.previous.append(push);
        }
    }

    /**
     * The least code before the pushes that holds all the stores of a variable, is entered only at its last node and
     * left only for the pushes, and leaves the stack beneath them alone. Empty if there is none.
     */
    private static List<Node> regionBefore(Draft draft, List<Node> pushes, Variable variable) {
        int visit = draft.newVisit();
        int height = pushes.get(0).depth;
        int storesToPass = variable.stores.size();
        // A branch waits until the walk has come back to it along each of its edges.
        int waiting = 0;
        List<Node> region = new ArrayList<>(List.of(pushes.get(0).previous));
        if (!region.get(0).targets.isEmpty()) {
            return List.of();
        }
        for (int i = 0; i < region.size() && i < MAX_DISTANCE; i++) {
            Node node = region.get(i);
            if (node.floor() < height || node.isHandler || node == pushes.get(0) || changesAny(node, pushes)) {
                break;
            }
            storesToPass -= node.isStore() && node.names(variable) ? 1 : 0;
            boolean isOnlyEntry = waiting == 0 && i == region.size() - 1 && !node.isLabel();
            if (isOnlyEntry && storesToPass == 0 && node.depth == height) {
                return region;
            }
            for (Node predecessor : node.predecessors()) {
                if (predecessor.visit != visit) {
                    predecessor.visit = visit;
                    predecessor.note = predecessor.targets.size() + (predecessor.fallsThrough() ? 1 : 0);
                    waiting++;
                }
                if (--predecessor.note == 0) {
                    waiting--;
                    region.add(predecessor);
                }
            }
        }
        return List.of();
    }

    private static boolean changesAny(Node node, List<Node> pushes) {
        for (int i = 0; node.namesVariable() && !node.isLoad() && i < pushes.size(); i++) {
            if (pushes.get(i).names(node.variable())) {
                return true;
            }
        }
        return false;
    }
}
