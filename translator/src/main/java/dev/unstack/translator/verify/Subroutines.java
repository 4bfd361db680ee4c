package dev.unstack.translator.verify;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The subroutines that are active at a point of a method, outermost first, each with the local slots it has used so far
 * (JVMS 4.10.2.5). Immutable.
 */
final class Subroutines {
    static final Subroutines NONE = new Subroutines(List.of());

    private record Call(int entry, BitSet used) {
        Call using(BitSet slots) {
            BitSet all = (BitSet) used.clone();
            all.or(slots);
            return new Call(entry, all);
        }
    }

    private final List<Call> calls;

    private Subroutines(List<Call> calls) {
        this.calls = calls;
    }

    Subroutines enter(int entry) {
        TypeFault.require(indexOf(entry) < 0, "Recursive call to a subroutine");
        List<Call> deeper = new ArrayList<>(calls);
        deeper.add(new Call(entry, new BitSet()));
        return new Subroutines(deeper);
    }

    /** The slots that an active subroutine has used. */
    BitSet usedBy(int entry) {
        int index = indexOf(entry);
        TypeFault.require(index >= 0, "Illegal return from subroutine");
        return calls.get(index).used;
    }

    Subroutines using(BitSet slots) {
        if (calls.isEmpty()) {
            return this;
        }
        List<Call> updated = new ArrayList<>();
        for (Call call : calls) {
            updated.add(call.using(slots));
        }
        return new Subroutines(updated);
    }

    /** Those active on both paths, for a jump out of a subroutine leaves it. This very object if nothing changes. */
    Subroutines merge(Subroutines other) {
        List<Call> common = new ArrayList<>();
        boolean changed = false;
        for (Call call : calls) {
            int index = other.indexOf(call.entry);
            Call merged = index < 0 ? null : call.using(other.calls.get(index).used);
            changed |= merged == null || !merged.used.equals(call.used);
            if (merged != null) {
                common.add(merged);
            }
        }
        return changed ? new Subroutines(common) : this;
    }

    private int indexOf(int entry) {
        int index = calls.size() - 1;
        while (index >= 0 && calls.get(index).entry != entry) {
            index--;
        }
        return index;
    }
}
