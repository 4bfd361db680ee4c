package dev.unstack.translator.encode;

/**
 * The cases of a switch. They are encoded as a table, indexed by key, where that is no larger than sorted pairs. All
 * entries have one width, so that they can be found without reading the others.
 */
public final class SwitchCases {
    // The flags in the first byte of the header.
    static final int TABLE = 1;
    static final int WIDE = 2;

    final int[] keys;
    final int[] targets;

    /** Makes cases from ascending keys, and a target for each and then the default. */
    public SwitchCases(int[] keys, int[] targets) {
        this.keys = keys.clone();
        this.targets = targets.clone();
    }

    /** {@return a copy of the keys} */
    public int[] keys() {
        return keys.clone();
    }

    /** {@return a copy of the targets} */
    public int[] targets() {
        return targets.clone();
    }

    /** {@return whether they are encoded as a table} A pair is three times the size of an entry there. */
    public boolean suitsTable() {
        return keys.length > 0 && range() <= 3L * keys.length;
    }

    long range() {
        return (long) keys[keys.length - 1] - keys[0] + 1;
    }
}
