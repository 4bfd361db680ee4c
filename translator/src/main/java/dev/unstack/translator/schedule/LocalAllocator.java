package dev.unstack.translator.schedule;

import dev.unstack.translator.allocate.Ranges;
import dev.unstack.translator.stackcode.StackEffect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives slots to the variables that are left. Two that a copy joins share one if they can. The busiest then choose
 * first, so that they get the four slots that have opcodes of their own.
 */
final class LocalAllocator {
    /** In a large frame, only so many of the lowest slots and so many of the highest are tried. */
    private static final int PROBES = 64;

    /** Variables that share a slot. */
    private static final class Group {
        final List<Variable> members = new ArrayList<>();
        final Ranges ranges = new Ranges();
        int slot;
        double traffic;
    }

    private final Map<Variable, Group> groups = new HashMap<>();
    private final List<Ranges> occupied = new ArrayList<>();

    private LocalAllocator() {}

    /** Returns the number of local slots. */
    static int allocate(Draft draft) {
        List<Node> nodes = draft.nodes();
        draft.entry.note = 0;
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).note = i + 1;
        }
        var allocator = new LocalAllocator();
        List<Group> all = new ArrayList<>();
        for (Variable variable : draft.variables()) {
            all.add(allocator.newGroup(variable, new LiveRange(draft, variable, Integer.MAX_VALUE)));
        }
        nodes.removeIf(node -> !node.isStore() || !node.previous.isLoad());
        nodes.sort(Comparator.comparingDouble(store -> -store.frequency));
        for (Node store : nodes) {
            allocator.coalesce(store.previous.variable(), store.variable());
        }
        all.removeIf(group -> group.members.isEmpty());
        all.sort(Comparator.comparingDouble(
                group -> group.slot == Variable.NO_SLOT ? -group.traffic : Double.NEGATIVE_INFINITY));
        all.forEach(allocator::place);
        StackEffect call = StackEffect.ofCall(!draft.method.isStatic(), draft.method.descriptor());
        return Math.max(allocator.occupied.size(), StackEffect.slotsOf(call.popped()));
    }

    private Group newGroup(Variable variable, LiveRange range) {
        var group = new Group();
        group.members.add(variable);
        group.slot = variable.slot;
        BitSet positions = new BitSet();
        for (Node node : range.nodes) {
            positions.set(node.note);
        }
        for (int start = positions.nextSetBit(0); start >= 0; ) {
            int end = positions.nextClearBit(start);
            group.ranges.add(start, end);
            start = positions.nextSetBit(end);
        }
        // An access counts once for the size of the code, and again for each time that it is fetched.
        for (List<Node> accesses : List.of(variable.loads, variable.stores)) {
            for (Node access : accesses) {
                group.traffic += 1 + access.frequency;
            }
        }
        groups.put(variable, group);
        return group;
    }

    /** Parameters all overlap at the entry, so no two are joined. */
    @SuppressWarnings("NullAway") // each variable has a group
    private void coalesce(Variable from, Variable to) {
        Group first = groups.get(from);
        Group second = groups.get(to);
        if (first == second || first.ranges.overlaps(second.ranges)) {
            return;
        }
        Group larger = first.members.size() >= second.members.size() ? first : second;
        Group smaller = larger == first ? second : first;
        larger.ranges.addAll(smaller.ranges);
        larger.slot = Math.max(larger.slot, smaller.slot);
        larger.traffic += smaller.traffic;
        for (Variable member : smaller.members) {
            larger.members.add(member);
            groups.put(member, larger);
        }
        smaller.members.clear();
    }

    private void place(Group group) {
        int width = group.members.get(0).width();
        int slot = group.slot;
        if (slot == Variable.NO_SLOT) {
            slot = 0;
            while (!isFree(slot, group) || !isFree(slot + width - 1, group)) {
                slot = slot == PROBES ? Math.max(slot + 1, occupied.size() - PROBES) : slot + 1;
            }
        }
        while (occupied.size() < slot + width) {
            occupied.add(new Ranges());
        }
        for (int i = 0; i < width; i++) {
            occupied.get(slot + i).addAll(group.ranges);
        }
        for (Variable member : group.members) {
            member.slot = slot;
        }
    }

    private boolean isFree(int slot, Group group) {
        return slot >= occupied.size() || !occupied.get(slot).overlaps(group.ranges);
    }
}
