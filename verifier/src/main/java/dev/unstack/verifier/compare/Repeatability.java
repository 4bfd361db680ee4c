package dev.unstack.verifier.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a program disagrees with itself, and why. A difference between engines means nothing if it does.
 *
 * <p>HotSpot's identity hashes and its stack depth repeat from run to run, though our engines cannot match them. So the
 * second run changes both on purpose.
 */
final class Repeatability {
    private static final List<String> OTHER_HASHES = List.of("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=0");
    private static final long OTHER_STACK_BYTES = 3L << 20;

    /** Runs the program again on the same engine, with more options. */
    @FunctionalInterface
    interface Rerun {
        EngineRun with(List<String> javaOptions) throws IOException, InterruptedException;
    }

    private Repeatability() {}

    /** Returns why the first run cannot be trusted, or null if the program repeats it. */
    static @Nullable String check(EngineRun first, Rerun rerun, long stackSize)
            throws IOException, InterruptedException {
        List<String> disturbed = new ArrayList<>(OTHER_HASHES);
        disturbed.add("-Xss" + (stackSize == 0 ? OTHER_STACK_BYTES : otherThan(stackSize)));
        EngineRun second = rerun.with(disturbed);
        if (second.doubt() != null) {
            return "when run again, " + second.doubt();
        }
        if (second.outcome().equals(first.outcome())) {
            return null;
        }
        return "the program disagrees with itself on " + first.engine().description() + " ("
                + FirstMismatch.among(List.of(first, second)).place() + "): " + cause(first, rerun);
    }

    private static long otherThan(long stackSize) {
        return stackSize < (256L << 20) ? 2 * stackSize : stackSize / 2;
    }

    private static String cause(EngineRun first, Rerun rerun) throws IOException, InterruptedException {
        if (!rerun.with(List.of()).outcome().equals(first.outcome())) {
            return "it changes from run to run, as with a clock, random numbers, a race or a file that it alters";
        }
        if (!rerun.with(OTHER_HASHES).outcome().equals(first.outcome())) {
            return "it depends on identity hash codes";
        }
        return "it depends on the size of the stack, or on a race that seldom shows";
    }
}
