package dev.unstack.verifier.measure;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How many slots the frames of some methods have: locals and operand stack, or registers and spill slots. */
public final class FrameSizes {
    private final SortedMap<Integer, Integer> methodsBySize = new TreeMap<>();
    private long methods;
    private long slots;
    private long calls;
    private double slotsOfCalls;

    /** Adds a method, which was called so often. */
    public void add(int size, long entries) {
        methodsBySize.merge(size, 1, Integer::sum);
        methods++;
        slots += size;
        calls += entries;
        slotsOfCalls += (double) size * entries;
    }

    /** The mean over the methods. */
    public double mean() {
        return methods == 0 ? 0 : (double) slots / methods;
    }

    /** The mean over the calls, so that a method counts as often as it was entered. */
    public double meanPerCall() {
        return calls == 0 ? 0 : slotsOfCalls / calls;
    }

    /** The least size that is enough for so many percent of the methods. */
    public int percentile(int percent) {
        long covered = 0;
        for (Map.Entry<Integer, Integer> entry : methodsBySize.entrySet()) {
            covered += entry.getValue();
            if (100 * covered >= percent * methods) {
                return entry.getKey();
            }
        }
        return 0;
    }

    public int maximum() {
        return percentile(100);
    }

    /** For each size, the number of methods that have it. */
    public SortedMap<Integer, Integer> distribution() {
        return Collections.unmodifiableSortedMap(methodsBySize);
    }
}
