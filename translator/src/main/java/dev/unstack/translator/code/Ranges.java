package dev.unstack.translator.code;

/** A set of positions in the code, as sorted, disjoint, half-open ranges. */
final class Ranges {
    // Each range is a start and then an end.
    private int[] bounds = new int[2];
    private int length;

    /** Adds a range that overlaps none already here. It is quickest at the end. */
    void add(int start, int end) {
        int at = firstEndingAfter(start);
        if (at > 0 && bounds[at - 1] == start) {
            bounds[at - 1] = end;
            return;
        }
        int[] old = bounds;
        if (length == old.length) {
            bounds = new int[2 * length];
            System.arraycopy(old, 0, bounds, 0, at);
        }
        System.arraycopy(old, at, bounds, at + 2, length - at);
        bounds[at] = start;
        bounds[at + 1] = end;
        length += 2;
    }

    void addAll(Ranges other) {
        for (int i = 0; i < other.length; i += 2) {
            add(other.bounds[i], other.bounds[i + 1]);
        }
    }

    int count() {
        return length / 2;
    }

    boolean overlaps(int start, int end) {
        int at = firstEndingAfter(start);
        return at < length && bounds[at] < end;
    }

    boolean overlaps(Ranges other) {
        Ranges fewer = length < other.length ? this : other;
        Ranges more = fewer == this ? other : this;
        for (int i = 0; i < fewer.length; i += 2) {
            if (more.overlaps(fewer.bounds[i], fewer.bounds[i + 1])) {
                return true;
            }
        }
        return false;
    }

    private int firstEndingAfter(int position) {
        if (length == 0 || bounds[length - 1] <= position) {
            return length;
        }
        int low = 0;
        int high = length / 2 - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (bounds[2 * middle + 1] > position) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return 2 * low;
    }
}
