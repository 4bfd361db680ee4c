package dev.unstack.translator.lift;

import dev.unstack.translator.ir.Value;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Which value each slot of a JVM frame holds at one point: the locals, and above them the operand stack. A long or
 * double stands in the lower of its two slots, so that the stack shuffles need not know about types.
 */
final class Frame {
    private final @Nullable Value[] slots;
    private final int localCount;
    private int top;

    Frame(int localCount, int stackLimit) {
        this.slots = new Value[localCount + stackLimit];
        this.localCount = localCount;
        this.top = localCount;
    }

    /** A copy with no room to grow. */
    Frame snapshot() {
        return snapshot(top - localCount);
    }

    /** A copy as a handler finds it: with the stack emptied. */
    Frame snapshotOfLocals() {
        return snapshot(0);
    }

    private Frame snapshot(int depth) {
        Frame copy = new Frame(localCount, depth);
        copy.top = localCount + depth;
        System.arraycopy(slots, 0, copy.slots, 0, copy.top);
        return copy;
    }

    void restore(Frame snapshot) {
        top = snapshot.top;
        System.arraycopy(snapshot.slots, 0, slots, 0, top);
    }

    /** The slot that the next push fills. */
    int top() {
        return top;
    }

    void setTop(int slot) {
        top = slot;
    }

    /** The first slot from this one on that a block may read: a live local, or any stack slot. Else {@link #top}. */
    int nextLive(BytecodeBlock block, int slot) {
        int local = slot < localCount ? block.liveIn.nextSetBit(slot) : slot;
        return local < 0 ? localCount : local;
    }

    /** Adds to a set the slots that a block may read and on which this frame differs from another. */
    void markDifferences(Frame other, BytecodeBlock block, BitSet differing) {
        for (int slot = 0; slot < top; slot++) {
            Value mine = slots[slot];
            if (mine != other.slots[slot]
                    && mine != null
                    && (slot >= localCount || block.liveIn.get(slot))
                    && !mine.equals(other.slots[slot])) {
                differing.set(slot);
            }
        }
    }

    @Nullable
    Value get(int slot) {
        return slots[slot];
    }

    Value require(int slot) {
        Value value = slots[slot];
        if (value == null) {
            throw new IllegalArgumentException("the bytecode does not verify: slot " + slot + " holds no value");
        }
        return value;
    }

    void set(int slot, @Nullable Value value) {
        slots[slot] = value;
    }

    void push(Value value) {
        slots[top++] = value;
        if (value.type().slots() == 2) {
            slots[top++] = null;
        }
    }

    Value pop() {
        top -= slots[top - 1] == null ? 2 : 1;
        return require(top);
    }
}
