package dev.unstack.translator.schedule;

import dev.unstack.translator.stackcode.ScheduledCode;
import dev.unstack.translator.stackcode.ScheduledCode.Line;
import dev.unstack.translator.stackcode.StackCode.Handler;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import java.util.ArrayList;
import java.util.List;

/** Finishes a draft: labels become indices, variables slots, and the ways to handlers a table. */
final class Numbering {
    private Numbering() {}

    static ScheduledCode finish(Draft draft, int maxLocals) {
        List<Node> instructions = new ArrayList<>();
        for (Node node : draft.nodes()) {
            node.note = instructions.size();
            if (!node.isLabel()) {
                instructions.add(node);
            }
        }
        List<Line> lines = new ArrayList<>();
        for (Node node : instructions) {
            lines.add(lineOf(node));
        }
        return new ScheduledCode(draft.method, maxLocals, lines, handlersOf(instructions));
    }

    private static Line lineOf(Node node) {
        if (node.namesVariable()) {
            Variable variable = node.variable();
            return new Line(
                    node.instruction() instanceof Increment increment
                            ? new Increment(variable.slot, increment.amount())
                            : new Local(node.opcode(), variable.slot),
                    node.source,
                    variable.name);
        }
        List<Integer> targets = new ArrayList<>();
        for (Node label : node.targets) {
            targets.add(label.note);
        }
        return new Line(node.instruction().withTargets(targets), node.source, null);
    }

    /** One stretch serves for all the instructions that can throw in it, as long as they have the same handlers. */
    private static List<Handler> handlersOf(List<Node> instructions) {
        List<Node> throwing = new ArrayList<>(instructions);
        throwing.removeIf(node -> !StackEffect.canThrow(node.instruction()));
        List<Handler> handlers = new ArrayList<>();
        int first = 0;
        for (int last = 0; last < throwing.size(); last++) {
            List<Node.Catch> catches = throwing.get(last).catches;
            if (last + 1 == throwing.size() || !catches.equals(throwing.get(last + 1).catches)) {
                int start = throwing.get(first).note;
                int end = throwing.get(last).note + 1;
                for (Node.Catch way : catches) {
                    handlers.add(new Handler(start, end, way.label().note, way.type(), way.method()));
                }
                first = last + 1;
            }
        }
        return handlers;
    }
}
