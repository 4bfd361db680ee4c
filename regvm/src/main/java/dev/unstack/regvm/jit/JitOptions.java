package dev.unstack.regvm.jit;

import dev.unstack.translator.classfile.MethodInfo;
import java.io.PrintStream;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * When and how methods are compiled.
 *
 * @param optimises whether a method is profiled and translated afresh, as by {@code -server}
 * @param threshold the calls, or the turns of one loop, that are interpreted first; zero is {@code -Xcomp}
 * @param startUp says whether the light compiler still stands in for the optimising one; null if it never does
 * @param log where the compiler says what it does
 * @param filter the methods that may be compiled, or null for all
 */
public record JitOptions(
        boolean optimises,
        int threshold,
        @Nullable BooleanSupplier startUp,
        @Nullable PrintStream log,
        @Nullable Predicate<MethodInfo> filter) {
    /** The light compiler, which takes the interpreter's register code as it is. */
    public static final JitOptions CLIENT = new JitOptions(false, 1_500, null, null, null);

    /** The optimising compiler. */
    public static final JitOptions SERVER = new JitOptions(true, 10_000, null, null, null);

    /** Compiles every method at its first call. */
    public static final JitOptions COMPILE_ALL = SERVER.withThreshold(0);

    /** Checks the threshold. */
    public JitOptions {
        if (threshold < 0) {
            throw new IllegalArgumentException("the threshold must not be negative, but is " + threshold);
        }
    }

    public JitOptions withThreshold(int calls) {
        return new JitOptions(optimises, calls, startUp, log, filter);
    }

    public JitOptions withStartUp(BooleanSupplier isUnderWay) {
        return new JitOptions(optimises, threshold, isUnderWay, log, filter);
    }

    boolean isStartingUp() {
        return startUp != null && startUp.getAsBoolean();
    }

    public JitOptions withLog(@Nullable PrintStream stream) {
        return new JitOptions(optimises, threshold, startUp, stream, filter);
    }

    public JitOptions withFilter(@Nullable Predicate<MethodInfo> mayCompile) {
        return new JitOptions(optimises, threshold, startUp, log, mayCompile);
    }
}
