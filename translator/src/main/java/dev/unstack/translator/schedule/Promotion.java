package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.GOTO;

import dev.unstack.translator.stackcode.StackInstruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A plan to keep one variable on the stack, and what that would save.
 *
 * <p>Wherever it is live, the variable lies at one height: the greatest beneath which nothing reaches in that time. A
 * store then has to put the value down there, and a load has to bring it up, or a copy if it is needed again. With
 * nothing above it, a store and a last load are free. On an edge where it dies, it is popped.
 */
final class Promotion {
    /** The longest live range that is looked at: so many nodes, and more for each load. It keeps the work linear. */
    private static final int MAX_RANGE = 600;

    private static final int MAX_RANGE_PER_LOAD = 16;

    private record Rewrite(Node node, int... shuffles) {}

    private final Draft draft;
    private final Variable variable;
    private final int width;
    private final LiveRange range;
    private final List<Rewrite> rewrites = new ArrayList<>();
    private final List<Node> toMirror = new ArrayList<>();

    /** Where it dies: after a branch that falls through, or after a label that only such edges lead to. */
    private final List<Node> toPopAfter = new ArrayList<>();

    /** The other labels at which it is dead, with the branches that need a detour to pop it. */
    private final Map<Node, List<Node>> detours = new LinkedHashMap<>();

    private int height = Integer.MAX_VALUE;
    private double saving;

    Promotion(Draft draft, Variable variable) {
        this.draft = draft;
        this.variable = variable;
        width = variable.width();
        int limit = MAX_RANGE + MAX_RANGE_PER_LOAD * variable.loads.size();
        range = new LiveRange(draft, variable, limit);
        if (range.nodes.size() > limit || !findHeight() || !planAccesses() || !planEdges()) {
            saving = Double.NEGATIVE_INFINITY;
        }
    }

    /** The instructions saved for each call of the method, by the guessed frequencies. */
    double saving() {
        return saving;
    }

    /** An exception empties the stack, so what a handler needs cannot be there. */
    private boolean findHeight() {
        for (Node node : range.nodes) {
            if (node.isHandler) {
                return false;
            }
            height = Math.min(height, node.floor());
        }
        return true;
    }

    private boolean planAccesses() {
        for (Node store : variable.stores) {
            if (!planStore(store, store.floor() - height)) {
                return false;
            }
        }
        for (Node load : variable.loads) {
            boolean followsStore = load.previous.isStore() && load.previous.names(variable);
            if (!followsStore && !planLoad(load, load.depth - height)) {
                return false;
            }
        }
        return true;
    }

    private boolean planStore(Node store, int above) {
        Node next = store.next;
        if (!next.isLoad() || !next.names(variable)) {
            rewrite(store, Shuffles.exchange(width, above));
            return above <= Shuffles.REACH;
        }
        // The value is wanted on top at once, which is where it is.
        boolean isNeededAgain = range.contains(next.next);
        rewrite(store);
        rewrite(next, isNeededAgain ? new int[] {Shuffles.duplicate(width, above)} : new int[0]);
        return above <= Shuffles.REACH || !isNeededAgain;
    }

    private boolean planLoad(Node load, int above) {
        int[] raise = Shuffles.exchange(above, width);
        if (range.contains(load.next)) {
            int[] raiseAndCopy = Arrays.copyOf(raise, raise.length + 1);
            raiseAndCopy[raise.length] = Shuffles.duplicate(width, above);
            rewrite(load, raiseAndCopy);
        } else if (above == width && Selection.mirrored(load.next.instruction()) != null) {
            toMirror.add(load.next);
            rewrite(load);
        } else {
            rewrite(load, raise);
        }
        return above <= Shuffles.REACH;
    }

    private void rewrite(Node access, int... shuffles) {
        rewrites.add(new Rewrite(access, shuffles));
        saving += access.frequency * (1 - shuffles.length);
    }

    private boolean planEdges() {
        Map<Node, List<Node>> dyingInto = new LinkedHashMap<>();
        for (Node branch : range.nodes) {
            for (Node label : branch.targets) {
                if (!range.contains(label)) {
                    dyingInto.computeIfAbsent(label, key -> new ArrayList<>()).add(branch);
                }
            }
            if (!branch.targets.isEmpty() && branch.fallsThrough() && !range.contains(branch.next)) {
                toPopAfter.add(branch);
                saving -= Math.min(branch.frequency, branch.next.frequency);
            }
        }
        boolean isOnTop = true;
        for (Map.Entry<Node, List<Node>> edges : dyingInto.entrySet()) {
            Node label = edges.getKey();
            if (edges.getValue().size() == label.predecessors().size()) {
                toPopAfter.add(label);
                saving -= label.frequency;
            } else {
                detours.put(label, edges.getValue());
                saving -= 2 * frequencyOf(edges.getValue(), label);
                isOnTop &= label.depth == height;
            }
        }
        for (Node place : toPopAfter) {
            isOnTop &= afterPopsAbove(place).depthAfter() == height;
        }
        return isOnTop;
    }

    private static double frequencyOf(List<Node> branches, Node label) {
        double sum = 0;
        for (Node branch : branches) {
            sum += branch.fallsThrough()
                    ? Math.max(branch.frequency - branch.next.frequency, branch.frequency / 2)
                    : branch.frequency / branch.targets.size();
        }
        return Math.min(sum, label.frequency);
    }

    /** Other variables may die on the same edge. */
    private Node afterPopsAbove(Node place) {
        Node last = place;
        while (last.depthAfter() > height && last.next.isPop()) {
            last = last.next;
        }
        return last;
    }

    /** Carries out the plan, which must be the last that was made. */
    void apply() {
        List<Node> lastBeforePop = new ArrayList<>();
        for (Node place : toPopAfter) {
            Node last = afterPopsAbove(place);
            lastBeforePop.add(last);
            for (Node passed = last; passed != place; passed = passed.previous) {
                passed.depth += width;
            }
            place.depth += place.isLabel() ? width : 0;
        }
        for (Node node : range.nodes) {
            node.depth += width;
        }
        for (Node last : lastBeforePop) {
            last.append(last.next.sibling(new StackInstruction.Plain(Shuffles.pop(width))));
        }
        detours.forEach(this::addDetour);
        toMirror.forEach(Node::mirror);
        for (Rewrite rewrite : rewrites) {
            rewrite.node().replaceWith(rewrite.shuffles());
        }
    }

    private void addDetour(Node label, List<Node> branches) {
        Node detour = draft.add(Node.label(branches.get(0).source, frequencyOf(branches, label), height + width));
        draft.add(detour.sibling(new StackInstruction.Plain(Shuffles.pop(width))));
        draft.add(detour.sibling(new StackInstruction.Jump(GOTO, 0))).jumpTo(List.of(label));
        for (Node branch : branches) {
            branch.redirect(label, detour);
        }
    }
}
