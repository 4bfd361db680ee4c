package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;

/**
 * A way of running methods. An engine has a dispatch loop for what is common and quick, and leaves it for all else.
 * The loop makes no call that HotSpot cannot inline, so its few variables stay in machine registers.
 */
public interface Engine {
    /** Decodes a method of a linked class. */
    Code prepare(GuestMethod method);

    /** Tells the engine of a class before any instance of it exists. */
    default void classLoaded(GuestClass loaded) {}

    /** The bytes of a host thread's stack that the engine itself needs, where the JDK calls back into guest code. */
    default long hostHeadroom() {
        return 64L << 20;
    }

    /** The dispatch loop. It runs the top frame, through calls and returns, until it needs the runtime. */
    Signal run(CallStack stack);

    /** Quickens the frame's operation if it can, and otherwise carries it out. */
    Signal step(Frame frame) throws Throwable;

    /** Throws what the JVM throws for the frame's operation, which failed in the loop. Returns if nothing is due. */
    void explainFailure(Frame frame);

    /** Completes the frame's call, whose result is in slot 0 of the frame above. */
    void receiveResult(Frame frame);
}
