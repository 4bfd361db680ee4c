package dev.unstack.verifier.compare.diagnose;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * The events of one thread, in eight bytes each so that millions fit: a hash of what was done, a hash of the values it
 * was done with, and whether an optimiser may do without it. A second run fetches the details of the one that matters.
 */
final class EventLog {
    private static final long REMOVABLE = 1;
    private static final long UNSTABLE = 2;

    private LongArrayList events = new LongArrayList();
    private boolean isCut;

    void add(int action, int values, boolean isRemovable) {
        events.add((long) action << Integer.SIZE | Integer.toUnsignedLong(values << 2) | (isRemovable ? REMOVABLE : 0));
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

    /** Whether an event of this trace is one of another trace, as far as its values can be relied on. */
    boolean matches(int index, EventLog other, int otherIndex) {
        return action(index) == other.action(otherIndex)
                && ((events.get(index) & UNSTABLE) != 0 || values(index) == other.values(otherIndex));
    }

    private int values(int index) {
        return (int) events.get(index) >>> 2;
    }

    /**
     * Keeps only what another run of the same engine bears out. Identity hashes and clocks differ from run to run, so a
     * value that differs counts no more, and the trace is cut where the two do different things.
     *
     * @return whether the two were equal
     */
    boolean reconcileWith(EventLog again) {
        boolean isEqual = true;
        int index = 0;
        for (; index < Math.min(size(), again.size()) && action(index) == again.action(index); index++) {
            if (values(index) != again.values(index)) {
                events.set(index, events.get(index) | UNSTABLE);
                isEqual = false;
            }
        }
        if (index < Math.max(size(), again.size())) {
            events = LongArrayList.newListWith(Arrays.copyOf(events.toArray(), index));
            cut();
            return false;
        }
        return isEqual;
    }
}
