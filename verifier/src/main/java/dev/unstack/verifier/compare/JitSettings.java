package dev.unstack.verifier.compare;

import dev.unstack.regvm.jit.JitOptions;

/**
 * The compiler's options, as a command line gives them.
 *
 * @param compilesAll whether every method is compiled at its first call, as under {@code -Xcomp}
 * @param client whether the light compiler is used
 * @param threshold the calls after which a method is hot, or {@link #DEFAULT_THRESHOLD}
 * @param logs whether the compiler says on standard error what it does
 */
public record JitSettings(boolean compilesAll, boolean client, int threshold, boolean logs) {
    /** Stands for the chosen compiler's own threshold. */
    public static final int DEFAULT_THRESHOLD = -1;

    /** What {@code run} uses when it is told nothing. */
    public static final JitSettings MIXED = new JitSettings(false, false, DEFAULT_THRESHOLD, false);

    /** {@code -Xcomp}. */
    public static final JitSettings COMPILE_ALL = new JitSettings(true, false, DEFAULT_THRESHOLD, false);

    /** What the engine takes. */
    public JitOptions toOptions() {
        JitOptions compiler = client ? JitOptions.CLIENT : JitOptions.SERVER;
        int calls = compilesAll ? 0 : threshold == DEFAULT_THRESHOLD ? compiler.threshold() : threshold;
        return compiler.withThreshold(calls).withLog(logs ? System.err : null);
    }
}
