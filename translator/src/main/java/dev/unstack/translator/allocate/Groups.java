package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Coalescing: puts variables that a move would connect into one group, wherever their live ranges do not overlap. A
 * group gets one register, so those moves vanish.
 */
final class Groups {
    // A union-find forest by variable id. The ranges are those of a group's root.
    private final int[] parent;
    private final Ranges[] ranges;

    Groups(Function function, LiveRanges liveRanges) {
        parent = new int[function.variableLimit()];
        ranges = new Ranges[function.variableLimit()];
        for (Variable variable : liveRanges.variables()) {
            parent[variable.id()] = variable.id();
            ranges[variable.id()] = liveRanges.of(variable);
        }
    }

    /** The edges that have arguments, hottest first, which is the order to coalesce in. */
    static List<Edge> edgesByHeat(Function function, LoopDepths depths) {
        List<Edge> edges = new ArrayList<>();
        for (Block block : function.blocks()) {
            if (!block.parameters().isEmpty()) {
                edges.addAll(block.predecessors());
            }
        }
        long[] keys = new long[edges.size()];
        for (int i = 0; i < keys.length; i++) {
            long heat = edges.get(i).isHandler() ? -1 : depths.of(edges.get(i));
            keys[i] = -heat << Integer.SIZE | i;
        }
        Arrays.sort(keys);
        List<Edge> sorted = new ArrayList<>(keys.length);
        for (long key : keys) {
            sorted.add(edges.get((int) key));
        }
        return sorted;
    }

    /** Coalesces each argument of an edge with its parameter. */
    void coalesce(Edge edge) {
        for (int i = 0; i < edge.argumentCount(); i++) {
            coalesce(edge.argument(i), edge.target().parameters().get(i));
        }
    }

    void coalesce(Value source, Variable destination) {
        if (source instanceof Variable variable && !rangesOf(variable).overlaps(rangesOf(destination))) {
            join(variable, destination);
        }
    }

    /** Makes one group of two, whose variables are known never to be live at once. */
    void join(Variable one, Variable other) {
        int first = idOf(one);
        int second = idOf(other);
        int larger = ranges[first].count() >= ranges[second].count() ? first : second;
        int smaller = larger == first ? second : first;
        ranges[larger].addAll(ranges[smaller]);
        parent[smaller] = larger;
    }

    /** The id of the variable that stands for this one's group. */
    int idOf(Variable variable) {
        int id = variable.id();
        while (parent[id] != id) {
            parent[id] = parent[parent[id]];
            id = parent[id];
        }
        return id;
    }

    Ranges rangesOf(Variable variable) {
        return ranges[idOf(variable)];
    }
}
