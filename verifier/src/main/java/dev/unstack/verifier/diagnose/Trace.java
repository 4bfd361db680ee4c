package dev.unstack.verifier.diagnose;

import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * The events of one thread, in eight bytes each so that millions fit: a hash of what was done, a hash of the values it
 * was done with, and whether an optimiser may do without it. A second run fetches the details of the one that matters.
 */
final class Trace {
    private static final long REMOVABLE = 1;

    private final LongArrayList events = new LongArrayList();
    private boolean isCut;

    void add(int action, int values, boolean isRemovable) {
        events.add((long) action << Integer.SIZE | Integer.toUnsignedLong(values << 1) | (isRemovable ? REMOVABLE : 0));
    }

    void markLastRemovable() {
        events.set(size() - 1, events.getLast() | REMOVABLE);
    }

    /** Notes that the thread went on after the last event here. */
    void cut() {
        isCut = true;
    }

    boolean isCut() {
        return isCut;
    }

    int size() {
        return events.size();
    }

    boolean isRemovable(int index) {
        return (events.get(index) & REMOVABLE) != 0;
    }

    int action(int index) {
        return (int) (events.get(index) >> Integer.SIZE);
    }

    long actionAndValues(int index) {
        return events.get(index) & ~REMOVABLE;
    }
}
