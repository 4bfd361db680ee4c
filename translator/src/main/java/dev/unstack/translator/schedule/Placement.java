package dev.unstack.translator.schedule;

import java.util.List;

/** Decides whether a variable lives on the stack, and whether pushes are hoisted to make room for it. */
final class Placement {
    /** A saving must be more than rounding in the frequencies. */
    private static final double MARGIN = 0.01;

    private Placement() {}

    /** Returns whether the variable has left its local. If not, nothing has changed. */
    static boolean tryStack(Draft draft, Variable variable) {
        if (variable.isPinned) {
            return false;
        }
        List<Node> loads = variable.loads;
        // What the first load needs beneath it lies above what the last one does.
        Hoist first = loads.size() > 1 && followsStore(loads.get(0)) ? Hoist.before(draft, loads.get(0)) : null;
        Hoist last = Hoist.before(draft, loads.get(loads.size() - 1));
        boolean isPromoted = promoteIfItPays(draft, variable);
        if (!isPromoted && last != null) {
            last.undo();
            isPromoted = promoteIfItPays(draft, variable);
        }
        if (!isPromoted && first != null) {
            first.undo();
            isPromoted = promoteIfItPays(draft, variable);
        }
        return isPromoted;
    }

    private static boolean followsStore(Node load) {
        Node at = load.previous;
        while (at.isPush()) {
            at = at.previous;
        }
        return at.isStore() && at.names(load.variable());
    }

    private static boolean promoteIfItPays(Draft draft, Variable variable) {
        var promotion = new Promotion(draft, variable);
        boolean pays = promotion.saving() > MARGIN * variable.loads.get(0).frequency;
        if (pays) {
            promotion.apply();
        }
        return pays;
    }
}
