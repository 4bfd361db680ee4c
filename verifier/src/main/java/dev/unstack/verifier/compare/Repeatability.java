package dev.unstack.verifier.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a program disagrees with itself, and why. A difference between engines means nothing if it does.
 *
 * <p>Much that a program can see repeats from run to run on HotSpot, though nothing specifies it and our engines cannot
 * match it: identity hashes, the depth of the stack, the size of the heap, the numbers of threads. So the further runs
 * change these on purpose.
 */
final class Repeatability {
    /**
     * HotSpot's ways to make an identity hash, other than its usual one, for each further run. One run is not enough: a
     * set of two elements comes out in the same order half of the time.
     */
    private static final List<Integer> HASH_MODES = List.of(0, 3, 1, 4, 0, 3, 1, 4, 0, 3);

    /** A series of runs ends early once it has taken this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final long OTHER_STACK_BYTES = 3L << 20;

    /** Runs the program again on the same engine, with more options. */
    @FunctionalInterface
    interface Rerun {
        EngineRun with(List<String> javaOptions) throws IOException, InterruptedException;
    }

    /** Options that change one thing on which no program may rely. */
    private record Disturbance(String subject, List<String> options) {}

    private final EngineRun first;
    private final Rerun rerun;
    private final long stackSize;
    private final boolean collectorIsChosen;

    /**
     * Prepares to question a run.
     *
     * @param stackSize what its {@code -Xss} asked for, or 0
     * @param collectorIsChosen whether its options name a collector, beside which HotSpot accepts no other
     */
    Repeatability(EngineRun first, Rerun rerun, long stackSize, boolean collectorIsChosen) {
        this.first = first;
        this.rerun = rerun;
        this.stackSize = stackSize;
        this.collectorIsChosen = collectorIsChosen;
    }

    /** Returns why the first run cannot be trusted, or null if the program repeats it. */
    @Nullable
    String check() throws IOException, InterruptedException {
        long start = System.nanoTime();
        for (int hashMode : HASH_MODES) {
            List<Disturbance> disturbances = disturbances(hashMode);
            EngineRun again = rerun.with(
                    disturbances.stream().flatMap(one -> one.options().stream()).toList());
            if (again.doubt() != null) {
                return "when run again, " + again.doubt();
            } else if (!again.outcome().equals(first.outcome())) {
                return disagreement(first, again) + cause(disturbances);
            } else if (isOutOfPatience(start)) {
                break;
            }
        }
        return null;
    }

    /** The start of a sentence, which ends with the cause. */
    static String disagreement(EngineRun first, EngineRun again) throws IOException {
        return "the program disagrees with itself on " + first.engine().description() + " ("
                + FirstMismatch.among(List.of(first, again)).place() + "): ";
    }

    private List<Disturbance> disturbances(int hashMode) {
        List<Disturbance> all = new ArrayList<>();
        all.add(new Disturbance(
                "identity hash codes", List.of("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=" + hashMode)));
        all.add(new Disturbance("the size of the stack", List.of("-Xss" + otherStackSize())));
        // The compiler's threads are numbered before the program's. Another collector has a few less, so add many.
        all.add(new Disturbance("thread ids", List.of("-XX:CICompilerCount=31")));
        if (!collectorIsChosen) {
            all.add(new Disturbance("the garbage collector or the size of the heap", List.of("-XX:+UseSerialGC")));
        }
        return all;
    }

    private long otherStackSize() {
        if (stackSize == 0) {
            return OTHER_STACK_BYTES;
        }
        return stackSize < (256L << 20) ? 2 * stackSize : stackSize / 2;
    }

    private String cause(List<Disturbance> disturbances) throws IOException, InterruptedException {
        if (changesUndisturbed()) {
            return "it changes from run to run, as with a clock, random numbers, a race or a file that it alters";
        }
        for (Disturbance disturbance : disturbances) {
            if (changesWith(disturbance.options())) {
                return "it depends on " + disturbance.subject();
            }
        }
        return "it changes now and then, as with a race";
    }

    private boolean changesUndisturbed() throws IOException, InterruptedException {
        long start = System.nanoTime();
        for (int run = 0; run < HASH_MODES.size() && !isOutOfPatience(start); run++) {
            if (changesWith(List.of())) {
                return true;
            }
        }
        return false;
    }

    private boolean changesWith(List<String> options) throws IOException, InterruptedException {
        return !rerun.with(options).outcome().equals(first.outcome());
    }

    private static boolean isOutOfPatience(long start) {
        return System.nanoTime() - start > PATIENCE.toNanos();
    }
}
