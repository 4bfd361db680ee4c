package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.GuestMethod;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The slots of one running method: registers, or locals and then the operand stack. Slot {@code i} is {@code
 * references[i]} if it holds a reference, and otherwise {@code primitives[i]}: an int sign-extended, a float or double
 * as its bits. Arguments arrive in the slots that the JVM gives them.
 */
@SuppressWarnings("NullAway") // slots hold null, and the frames at the two ends of a stack lack a neighbour
public final class Frame {
    /** Stands above the last frame. It is too small for any call, so a dispatch loop needs no other test. */
    static final Frame NONE = new Frame(null);

    private static final int MIN_SIZE = 16;

    public final CallStack stack;
    public final Frame caller;

    /** Zero for the root, which runs no method. */
    public final int depth;

    public long[] primitives = {};
    public Object[] references = {};
    public int size = -1;
    public Frame callee = NONE;

    /** The operation in progress. In a frame that is not the top, that is a call. */
    public Operation at = Operation.IDLE;

    /** The first free slot of the operand stack, on the stack machine. */
    public int stackPointer;

    /** Whether a return leaves its result in slot 0 and signals {@link Signal#RETURNED}, instead of going on. */
    public boolean signalsReturn;

    /** In a constructor that must pause at its delegating call, the object under construction. */
    public @Nullable Object pausesFor;

    /** While the VM counts, the {@link Counters run} that the frame is in. */
    int run;

    /** Whether the VM counts a region, and neither this frame nor one below it is of a method that opens that. */
    boolean isOutsideRegion;

    /** Whether this frame counts, and is of the {@link CallStack#isFirst first} thread. */
    boolean countsAlone;

    boolean isEntry;
    boolean isCallingHost;

    Frame(CallStack stack) {
        this.stack = stack;
        this.caller = null;
        this.depth = 0;
    }

    private Frame(CallStack stack, Frame caller) {
        this.stack = stack;
        this.caller = caller;
        this.depth = caller.depth + 1;
        this.countsAlone = stack.isFirst;
    }

    // A dispatch loop takes its slots through these two, so that HotSpot tests them for null once, not at each use.

    public long[] primitives() {
        return Checks.nonNull(primitives);
    }

    public Object[] references() {
        return Checks.nonNull(references);
    }

    /** Records where a dispatch loop has got to, as it hands over. */
    public Signal leave(Operation reached, Signal signal) {
        at = reached;
        stack.top = this;
        return signal;
    }

    /** The frame above this one, with at least this many slots. What they hold is kept only if they were enough. */
    public Frame calleeWith(int slots) {
        Frame above = callee;
        return above.size >= slots ? above : makeCallee(slots);
    }

    /** The frame above this one, large enough for a call that goes to this entry. */
    public Frame calleeFor(Operation entry, int argumentSlots) {
        return calleeWith(slotsFor(entry, argumentSlots));
    }

    /** Whether a call knows its entry, and can use this frame as it is. */
    public boolean isReadyFor(@Nullable Operation entry, int argumentSlots) {
        return entry != null && size >= slotsFor(entry, argumentSlots);
    }

    private static int slotsFor(Operation entry, int argumentSlots) {
        return entry == Operation.IN_HOST ? argumentSlots : entry.code.frameSize;
    }

    private Frame makeCallee(int slots) {
        if (depth >= stack.depthLimit()) {
            throw new StackOverflowError();
        }
        Frame above = callee == NONE ? new Frame(stack, this) : callee;
        int newSize = Math.max(slots, MIN_SIZE);
        long[] newPrimitives = new long[newSize];
        above.references = new Object[newSize];
        above.primitives = newPrimitives;
        above.size = newSize;
        callee = above;
        return above;
    }

    /** Called when the host has taken its result. A thread that leaves guest code altogether must keep nothing. */
    public void release() {
        references[0] = null;
        if (depth == 1) {
            clearUsedFrames();
        }
    }

    void clearUsedFrames() {
        boolean hasCalled = true;
        for (Frame frame = this; hasCalled && frame != NONE; frame = frame.callee) {
            Arrays.fill(frame.references, null);
            hasCalled = frame.at != Operation.IDLE;
            frame.at = Operation.IDLE;
        }
    }

    /** Whether the operation is a call that has handed over its arguments, and so needs them no longer. */
    public boolean hasPassedArguments() {
        return isCallingHost || (this != stack.top && !callee.isEntry);
    }

    /** Whether the frame is at a {@link Code#prologue}, from which it never goes on, as under compiled code. */
    boolean isSetAside() {
        return at.index == Operation.PROLOGUE && at.next == null;
    }

    /** Whether the host called this frame's method. */
    public boolean isEntry() {
        return isEntry;
    }

    /** Whether a VM that counts does so in this frame. */
    public boolean isCounted() {
        return !isOutsideRegion;
    }

    public Code code() {
        return at.code;
    }

    public GuestMethod method() {
        return at.code.method;
    }

    /** The index of the instruction in progress, or {@link Operation#PROLOGUE}. */
    public int index() {
        return at.index;
    }

    /** Where the frame is in the source, or null if its method has not started, or runs as compiled code. */
    public @Nullable Location location() {
        Operation operation = at;
        return operation.index == Operation.PROLOGUE ? null : operation.code.location(operation.index);
    }
}
