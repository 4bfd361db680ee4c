package dev.unstack.regvm.execute;

import java.util.Arrays;

/** The targets of a switch: indexed directly where the keys are dense, and otherwise searched. */
public final class SwitchTable {
    private static final int MAX_SLOTS_PER_KEY = 8;

    private final int[] keys;
    private final Operation[] targets;
    private final Operation fallback;
    private final boolean isDense;
    private final int lowest;

    /** Makes the table of an instruction, whose keys ascend. */
    public SwitchTable(Code code, int index, int[] keys) {
        int[] indices = code.targets(index);
        this.keys = keys;
        this.fallback = code.head(indices[keys.length]);
        this.lowest = keys.length == 0 ? 0 : keys[0];
        long span = keys.length == 0 ? 0 : (long) keys[keys.length - 1] - lowest + 1;
        this.isDense = span <= (long) MAX_SLOTS_PER_KEY * keys.length + 128;
        this.targets = new Operation[isDense ? (int) span : keys.length];
        Arrays.fill(targets, fallback);
        for (int i = 0; i < keys.length; i++) {
            targets[isDense ? keys[i] - lowest : i] = code.head(indices[i]);
        }
    }

    public boolean isDense() {
        return isDense;
    }

    /** The target of a key in a dense table. */
    public Operation index(int key) {
        return targetIn(key - lowest);
    }

    /** The target of a key in a table that is not dense. */
    public Operation search(int key) {
        return targetIn(Arrays.binarySearch(keys, key));
    }

    private Operation targetIn(int slot) {
        return slot >= 0 && slot < targets.length ? targets[slot] : fallback;
    }
}
