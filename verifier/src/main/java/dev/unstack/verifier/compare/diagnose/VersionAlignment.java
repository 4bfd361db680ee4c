package dev.unstack.verifier.compare.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the traces of two versions of a program part, though a tool may have removed, added and renamed events.
 *
 * <p>What is printed must be the same, so the first output that differs bounds the search. A throw that only one
 * version has, since the last output that agreed, moves the bound back. Before the bound, each kind of event is looked
 * at alone: it shows a fault if neither version's values are those of the other with some left out.
 */
final class VersionAlignment {
    /** The index of an event in each trace. The size of a trace stands for its end. */
    record Parting(int before, int after) {}

    /** The trace of one thread, and what its actions stand for. */
    record Side(EventLog log, IntFunction<Site> sites) {
        int[] indices(int from, int to, Predicate<Site> isWanted) {
            return IntStream.range(from, to)
                    .filter(index -> isWanted.test(sites.apply(log.action(index))))
                    .toArray();
        }

        /** An optimiser rebuilds the making of strings at will. Their text shows in the events that use them. */
        Map<Integer, IntArrayList> indicesByAction(int to) {
            Map<Integer, IntArrayList> byAction = new HashMap<>();
            for (int index : indices(
                    0,
                    to,
                    site -> !site.target().startsWith("java.lang.StringBu")
                            && !site.target().startsWith("makeConcat"))) {
                byAction.computeIfAbsent(log.action(index), action -> new IntArrayList())
                        .add(index);
            }
            return byAction;
        }
    }

    private final Side before;
    private final Side after;

    /** The search is within these two. */
    private Parting start = new Parting(0, 0);

    private Parting bound;

    private VersionAlignment(Side before, Side after) {
        this.before = before;
        this.after = after;
        this.bound = new Parting(before.log.size(), after.log.size());
    }

    /** Returns null if no event shows a fault. */
    static @Nullable Parting find(Side before, Side after) {
        VersionAlignment alignment = new VersionAlignment(before, after);
        boolean isBounded = alignment.narrowTo(Site::isOutput);
        // The program's own exceptions may have been renamed.
        isBounded |= alignment.narrowTo(
                site -> site.kind() == Event.Kind.THROW && site.target().startsWith("java."));
        return alignment.firstWrongValue().orElse(isBounded ? alignment.bound : null);
    }

    /** Moves the bound to the first of these events that differs, and says whether one does. */
    private boolean narrowTo(Predicate<Site> mustAgree) {
        int[] old = before.indices(start.before, bound.before, mustAgree);
        int[] fresh = after.indices(start.after, bound.after, mustAgree);
        int same = commonPrefix(old, fresh);
        if (same > 0) {
            start = new Parting(old[same - 1], fresh[same - 1]);
        }
        bound = new Parting(
                same < old.length ? old[same] : bound.before, same < fresh.length ? fresh[same] : bound.after);
        boolean hasEnded = same == Math.min(old.length, fresh.length);
        return same < Math.max(old.length, fresh.length) && !(hasEnded && before.log.isCut());
    }

    private int commonPrefix(int[] old, int[] fresh) {
        int same = 0;
        while (same < Math.min(old.length, fresh.length) && before.log.matches(old[same], after.log, fresh[same])) {
            same++;
        }
        return same;
    }

    private Optional<Parting> firstWrongValue() {
        Map<Integer, IntArrayList> earlier = before.indicesByAction(bound.before);
        List<Parting> wrong = new ArrayList<>();
        after.indicesByAction(bound.after).forEach((action, indices) -> {
            int[] old = earlier.getOrDefault(action, new IntArrayList()).toArray();
            int[] fresh = indices.toArray();
            if (!isOneWithinTheOther(old, fresh)) {
                int same = commonPrefix(old, fresh);
                wrong.add(new Parting(old[same], fresh[same]));
            }
        });
        return wrong.stream().min(Comparator.comparingInt(Parting::after));
    }

    private boolean isOneWithinTheOther(int[] old, int[] fresh) {
        int oldAt = 0;
        int freshAt = 0;
        while (oldAt < old.length && freshAt < fresh.length) {
            boolean isSame = before.log.matches(old[oldAt], after.log, fresh[freshAt]);
            oldAt += isSame || old.length > fresh.length ? 1 : 0;
            freshAt += isSame || old.length <= fresh.length ? 1 : 0;
        }
        return old.length > fresh.length ? freshAt == fresh.length : oldAt == old.length;
    }
}
