package dev.unstack.translator.verify;

/** A rule of verification that failed. {@link BytecodeVerifier} adds the method and the offset. */
final class TypeFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean isFormatFault;

    TypeFault(String problem) {
        this(problem, false);
    }

    private TypeFault(String problem, boolean isFormatFault) {
        super(problem, null, false, false);
        this.isFormatFault = isFormatFault;
    }

    static TypeFault mismatch(String problem, Object expected, Object found) {
        return new TypeFault(problem + ": expected " + expected + ", found " + found);
    }

    /** A garbled table, which HotSpot reports as a format error although it finds it while verifying. */
    static TypeFault format(String problem) {
        return new TypeFault(problem, true);
    }

    static void require(boolean holds, String problem) {
        if (!holds) {
            throw new TypeFault(problem);
        }
    }

    boolean isFormatFault() {
        return isFormatFault;
    }
}
