package dev.unstack.translator.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Undoes the sharing of registers. Loads and stores become one variable just if a store reaches a load, directly or by
 * way of others: a web. A store that reaches none becomes a pop.
 */
final class Webs {
    private final Draft draft;
    private final int register;
    private final List<Node> loads = new ArrayList<>();
    private final List<Node> stores = new ArrayList<>();

    /** A union-find forest of the loads. Each node that a walk has reached notes the load that it started from. */
    private int[] parent = {};

    private Webs(Draft draft, int register) {
        this.draft = draft;
        this.register = register;
    }

    static void split(Draft draft) {
        Map<Integer, Webs> byRegister = new TreeMap<>();
        for (Node node : draft.nodes()) {
            if (node.namesVariable()) {
                Webs webs = byRegister.computeIfAbsent(node.variable().slot, register -> new Webs(draft, register));
                (node.isLoad() ? webs.loads : webs.stores).add(node);
            }
        }
        for (Webs webs : byRegister.values()) {
            webs.split();
        }
    }

    private void split() {
        int visit = draft.newVisit();
        parent = new int[loads.size()];
        for (int load = 0; load < parent.length; load++) {
            parent[load] = load;
            walkBack(load, visit);
        }
        Variable[] webs = new Variable[loads.size()];
        for (int load = 0; load < webs.length; load++) {
            Variable own = loads.get(load).variable();
            if (webs[root(load)] == null) {
                webs[root(load)] = new Variable(own.type, own.name);
            }
            loads.get(load).naming(webs[root(load)]);
        }
        for (Node store : stores) {
            if (store.visit == visit) {
                store.naming(webs[root(store.note)]);
            } else {
                store.replaceWith(Shuffles.pop(store.pops));
            }
        }
        if (draft.entry.visit == visit) {
            Variable parameter = webs[root(draft.entry.note)];
            parameter.slot = register;
            parameter.isPinned = true;
        }
    }

    private void walkBack(int load, int visit) {
        List<Node> pending = new ArrayList<>(List.of(loads.get(load)));
        while (!pending.isEmpty()) {
            Node node = pending.remove(pending.size() - 1);
            if (node.visit == visit) {
                parent[root(load)] = root(node.note);
                continue;
            }
            node.visit = visit;
            node.note = load;
            if (!node.isStore() || node.variable().slot != register) {
                node.addPredecessorsTo(pending);
            }
        }
    }

    private int root(int load) {
        int at = load;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }
}
