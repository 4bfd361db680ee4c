package dev.unstack.translator.schedule;

import java.util.ArrayList;
import java.util.List;

/** The nodes before which a variable is live, found by walking back from its loads. Valid until the next walk. */
final class LiveRange {
    final List<Node> nodes = new ArrayList<>();
    private final int visit;

    /** Gives up once it has more nodes than a limit. */
    LiveRange(Draft draft, Variable variable, int limit) {
        visit = draft.newVisit();
        List<Node> pending = new ArrayList<>(variable.loads);
        while (!pending.isEmpty() && nodes.size() <= limit) {
            Node node = pending.remove(pending.size() - 1);
            if (!contains(node) && !(node.isStore() && node.names(variable))) {
                node.visit = visit;
                nodes.add(node);
                node.addPredecessorsTo(pending);
            }
        }
    }

    boolean contains(Node node) {
        return node.visit == visit;
    }
}
