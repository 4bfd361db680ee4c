package dev.unstack.regvm.execute;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the instructions of one method by their <em>runs</em>. A run starts at the method's entry, at a handler, or
 * where control goes on after an instruction that {@link Code#endsRun ends} one. It goes through jumps and joins up to
 * the next such instruction. So one counter tells of all its instructions, and stands between no two that fuse.
 *
 * <p>A run can only be cut short outside the dispatch loop, as by an exception or an exit. So it counts as cut while
 * the loop has handed over, and stays so if it is never resumed.
 */
final class Counters {
    /** The calls that this method has left to the host. */
    final AtomicLong hostCalls = new AtomicLong();

    private final Code code;

    /** Whether the method counts wherever it is called from, with all that it calls. */
    private final boolean opensRegion;

    /** Each counter has its place in this list in {@code a}. The first is for the entry. */
    private final List<Operation> runs = new ArrayList<>();

    private final @Nullable Operation[] byStart;
    private final long[] thrown;

    /**
     * Pairs of a {@link #place} and the runs cut there. There is room from the start, as memory may be what ran out.
     */
    private long[] cuts = new long[8];

    Counters(Code code, boolean opensRegion) {
        this.code = code;
        this.opensRegion = opensRegion;
        int count = code.instructionCount();
        byStart = new Operation[count];
        thrown = new long[count];
        newRun(0);
        startRunsAt(code.handlerStarts());
        for (int index = 0; index < count; index++) {
            if (code.isLastOfRun(index)) {
                startRunsAt(code.targets(index));
                startRunsAt(Math.min(index + 1, count - 1));
            }
        }
    }

    private void startRunsAt(int... indices) {
        for (int index : indices) {
            if (byStart[index] == null) {
                byStart[index] = newRun(index);
            }
        }
    }

    private Operation newRun(int index) {
        Operation counter = Operation.counter(code, index, code.firstOperationAt(index));
        counter.a = runs.size();
        runs.add(counter);
        return counter;
    }

    /** Tells a frame that starts to run whether it counts. That never changes, so no return or throw has to be seen. */
    static void locate(Frame frame) {
        Counters counters = frame.code().counters;
        frame.isOutsideRegion =
                counters != null && !counters.opensRegion && (frame.depth == 1 || frame.caller.isOutsideRegion);
        frame.countsAlone = frame.stack.isFirst && !frame.isOutsideRegion;
    }

    Operation atEntry() {
        return runs.get(0);
    }

    @Nullable
    Operation at(int index) {
        return byStart[index];
    }

    synchronized void countThrow(int index) {
        thrown[index]++;
    }

    /** A point in a run: just before an instruction starts, or just after. */
    static long place(int run, int index, boolean hasStarted) {
        return (long) run << Integer.SIZE | (2L * index + (hasStarted ? 1 : 0));
    }

    /** Cuts one run at a place, or with -1 resumes it. */
    synchronized void cut(long place, int runsCut) {
        int pair = pairOf(place);
        if (pair < 0) {
            pair = 0;
            while (pair < cuts.length && cuts[pair + 1] != 0) {
                pair += 2;
            }
            cuts = pair < cuts.length ? cuts : Arrays.copyOf(cuts, 2 * cuts.length);
            cuts[pair] = place;
        }
        cuts[pair + 1] += runsCut;
    }

    private int pairOf(long place) {
        for (int pair = 0; pair < cuts.length; pair += 2) {
            if (cuts[pair] == place) {
                return pair;
            }
        }
        return -1;
    }

    private long cutAt(long place) {
        int pair = pairOf(place);
        return pair < 0 ? 0 : cuts[pair + 1];
    }

    synchronized ExecutionCounts snapshot() {
        var counts = new ExecutionCounts(code.instructionCount());
        counts.entered = atEntry().timesCounted();
        counts.hostCalls = hostCalls.get();
        System.arraycopy(thrown, 0, counts.thrown, 0, thrown.length);
        for (Operation run : runs) {
            add(run, counts);
        }
        return counts;
    }

    private void add(Operation run, ExecutionCounts counts) {
        long times = run.timesCounted();
        int index = run.index;
        // The next instruction that has an operation to run, and how many of those the present dispatch still covers.
        int linked = code.afterJumps(index);
        int partsLeft = 0;
        while (times > 0) {
            times -= cutAt(place(run.a, index, false));
            counts.executed[index] += times;
            if (index == linked) {
                if (partsLeft == 0) {
                    counts.dispatched[index] += times;
                    partsLeft = code.partsOfDispatchAt(index);
                }
                partsLeft--;
                linked = code.linkedAfter(index);
            }
            times = code.isLastOfRun(index) ? 0 : times - cutAt(place(run.a, index, true));
            index = code.isJump(index) ? code.targets(index)[0] : index + 1;
        }
    }
}
