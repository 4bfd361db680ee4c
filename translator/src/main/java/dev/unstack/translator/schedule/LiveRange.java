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
        for (Node load : variable.loads) {
            add(load);
        }
        for (int i = 0; i < nodes.size() && nodes.size() <= limit; i++) {
            for (Node predecessor : nodes.get(i).predecessors()) {
                if (!(predecessor.isStore() && predecessor.names(variable)) && !contains(predecessor)) {
                    add(predecessor);
                }
            }
        }
    }

    private void add(Node node) {
        node.visit = visit;
        nodes.add(node);
    }

    boolean contains(Node node) {
        return node.visit == visit;
    }
}
