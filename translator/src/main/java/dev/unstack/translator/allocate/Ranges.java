package dev.unstack.translator.allocate;

import java.util.Arrays;

/** A set of positions in the code, as sorted, disjoint, half-open ranges. */
public final class Ranges {
    // Each range is a start and then an end.
    private int[] bounds = new int[2];
    private int length;

    /** Makes an empty set. */
    public Ranges() {}

    /** Adds a range, which swallows those that it overlaps or touches. It is quickest at the end. */
    public void add(int start, int end) {
        int from = firstEndingAfter(start - 1);
        int to = from;
        while (to < length && bounds[to] <= end) {
            to += 2;
        }
        int first = to > from ? Math.min(start, bounds[from]) : start;
        int last = to > from ? Math.max(end, bounds[to - 1]) : end;
        if (length == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * length);
        }
        System.arraycopy(bounds, to, bounds, from + 2, length - to);
        bounds[from] = first;
        bounds[from + 1] = last;
        length += from + 2 - to;
    }

    /** The number of positions. */
    int size() {
        int size = 0;
        for (int i = 0; i < length; i += 2) {
            size += bounds[i + 1] - bounds[i];
        }
        return size;
    }

    /** Adds all the ranges of another set. */
    public void addAll(Ranges other) {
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

    /** {@return whether two sets have a position in common} */
    public boolean overlaps(Ranges other) {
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
