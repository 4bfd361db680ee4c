package dev.unstack.translator.schedule;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.List;

/** Stack code in the making: a ring of nodes, which starts and ends at the label of the method's entry. */
final class Draft {
    final MethodInfo method;
    final Node entry;
    private int visits;

    Draft(MethodInfo method, Node entry) {
        this.method = method;
        this.entry = entry;
    }

    /** Puts a node at the end, and returns it. */
    Node add(Node node) {
        return entry.previous.append(node);
    }

    /** A snapshot of the nodes after the entry. */
    List<Node> nodes() {
        List<Node> nodes = new ArrayList<>();
        for (Node node = entry.next; node != entry; node = node.next) {
            nodes.add(node);
        }
        return nodes;
    }

    void removeUnusedLabels() {
        for (Node node : nodes()) {
            if (node.isLabel() && node.sources.isEmpty() && !node.isHandler) {
                node.remove();
            }
        }
    }

    /** A number that no node has as its {@link Node#visit} yet. */
    int newVisit() {
        return ++visits;
    }

    /**
     * The variables, with their loads and stores up to date. They are in the order of their last loads, so the values
     * of an expression come from the inside out, and operands from left to right.
     */
    List<Variable> variables() {
        List<Node> accesses = new ArrayList<>();
        for (Node node = entry.next; node != entry; node = node.next) {
            if (node.namesVariable()) {
                accesses.add(node);
                node.variable().loads.clear();
                node.variable().stores.clear();
            }
        }
        for (Node access : accesses) {
            (access.isStore() ? access.variable().stores : access.variable().loads).add(access);
        }
        List<Variable> variables = new ArrayList<>();
        for (Node access : accesses) {
            List<Node> loads = access.variable().loads;
            if (!loads.isEmpty() && loads.get(loads.size() - 1) == access) {
                variables.add(access.variable());
            }
        }
        return variables;
    }
}
