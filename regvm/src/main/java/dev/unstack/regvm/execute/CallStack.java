package dev.unstack.regvm.execute;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The guest frames of one thread. There is one {@link Frame} for each depth, reused by every call at that depth.
 *
 * <p>Nothing clears a slot when its value dies, since that would tax every instruction. The stack is swept instead:
 * after each garbage collection, before a call that invites one or may fail for want of one, and when memory runs out.
 */
public final class CallStack {
    /** The running frame. A dispatch loop keeps its own copy, and stores it here when it hands over. */
    public Frame top;

    /** The steps that this thread may still take before it asks for more. */
    public long steps;

    /** What a {@link Signal} is about: a monitor, an exception, or the constructor at which to pause. */
    public @Nullable Object subject;

    /** What the constructor of a shell leaves for the next one. */
    public @Nullable Object handedOn;

    final ExecutionContext vm;
    final Engine engine;

    /** Whether this thread was the first in its VM. It has counters to itself, and so needs no atomic addition. */
    final boolean isFirst;

    int entries;

    /** What {@code Thread.stop} has thrown where the code has no way to its handlers. */
    private @Nullable Throwable deferred;

    private final int depthLimit;
    private WeakReference<Object> canary = new WeakReference<>(new Object());

    CallStack(ExecutionContext vm, int depthLimit, boolean isFirst) {
        this.isFirst = isFirst;
        this.vm = vm;
        this.engine = vm.engine();
        this.depthLimit = depthLimit;
        this.top = new Frame(this);
    }

    /** The number of frames past which a call throws {@link StackOverflowError}. */
    public int depthLimit() {
        return depthLimit;
    }

    /** How many times the host has come into the interpreter on this thread and not yet left. */
    public int entries() {
        return entries;
    }

    public ExecutionContext vm() {
        return vm;
    }

    /** Starts a call whose arguments are in the frame above the top. */
    public Signal call(Operation entry) {
        if (entry == Operation.IN_HOST) {
            return Signal.CALL_HOST;
        }
        top.callee.stackPointer = entry.code.stackBase;
        return top.callee.leave(entry, Signal.NEXT);
    }

    /** Takes steps from this thread's allowance, and stops the program if there are none left. */
    public void charge(int taken) {
        steps -= taken;
        if (steps < 0) {
            steps += vm.process().grantSteps(-steps);
        }
    }

    /** Hands a signal its subject. */
    public Signal signal(Signal signal, Object newSubject) {
        subject = newSubject;
        return signal;
    }

    Object takeSubject() {
        Object taken = subject;
        subject = null;
        if (taken == null) {
            throw new IllegalStateException("a signal has no subject");
        }
        return taken;
    }

    /**
     * Sweeps if it is due, before a call whose arguments are in the frame above the top. Code outside the interpreter
     * cannot be tried again if it runs out of memory, and a call that takes much of the heap is not one made often.
     */
    void prepareFor(Call call) throws Throwable {
        if (call.invitesCollection() || canary.get() == null || (call.isStillNew() && HeapReserve.isHeapFilling())) {
            Throwable stop = deferred;
            deferred = null;
            sweep(call.argumentSlots);
            vm.reserve.restore();
            if (stop != null) {
                throw stop;
            }
        }
    }

    /** Has an exception thrown by the next call of the host. */
    void defer(Throwable exception) {
        deferred = exception;
        canary.clear();
    }

    /** Lets go of dead references, except for the arguments that wait in the first slots above the top. */
    public void sweep(int argumentSlots) {
        Frame above = top.callee;
        if (above != Frame.NONE) {
            above.callee = Frame.NONE;
            above.at = Operation.IDLE;
            Arrays.fill(above.references, argumentSlots, above.size, null);
        }
        try {
            for (Frame frame = top; frame.depth > 0; frame = frame.caller) {
                Code code = frame.at.code;
                Arrays.fill(frame.references, frame.isSetAside() ? 0 : code.frameSize, frame.size, null);
                if (frame.index() != Operation.PROLOGUE) {
                    code.clearDeadReferences(frame);
                }
            }
            canary = new WeakReference<>(deferred == null ? new Object() : null);
        } catch (OutOfMemoryError noRoom) {
            // Finding what is live takes memory. The guest is to run out at its own allocation, not at ours.
        }
    }

    /** A quick sweep of the frames that have led to the top one, since the host last came in. */
    public void sweepCallers(int limit) {
        Frame frame = top;
        for (int swept = 0; swept < limit && !frame.isEntry; swept++) {
            frame = frame.caller;
            frame.code().clearDeadReferences(frame);
        }
    }
}
