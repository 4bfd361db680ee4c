package dev.unstack.regvm.jit;

import dev.unstack.regvm.link.GuestMethod;

/**
 * Decides when the host's calls of a method go straight to its compiled code, and no longer through the interpreter.
 *
 * <p>Retargeting makes HotSpot throw away the machine code of every caller, and any that it is still working on, which
 * for a large method is seconds of work. So it is done only for a method whose calls come thick enough to repay that.
 */
final class Retargeting {
    /** The calls over which the rate is taken. */
    static final int CALLS = 50;

    private static final long MAX_NANOS = 100_000_000;

    private final GuestMethod method;
    private long sampledAt = System.nanoTime();
    private boolean isFrequent = true;
    private int calls;
    private boolean isDone;

    Retargeting(GuestMethod method) {
        this.method = method;
    }

    /** Notes that there have been another {@link #CALLS} calls. */
    void sample() {
        long now = System.nanoTime();
        isFrequent = now - sampledAt < MAX_NANOS;
        sampledAt = now;
    }

    /** Notes a call of the host's that has come through the interpreter to compiled code. */
    void detoured(Activation compiled) {
        if (!isDone && ++calls >= CALLS) {
            calls = 0;
            sample();
            consider(compiled);
        }
    }

    void consider(Activation compiled) {
        if (isFrequent || !method.hasHostEntry()) {
            isDone = true;
            compiled.becomeEntryOf(method);
        }
    }
}
