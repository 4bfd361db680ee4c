package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.unsafe.ByOffset;

/**
 * One instruction, decoded for a dispatch loop, and linked to those that follow it. Each starts as {@link #GENERAL}.
 * When it first runs, its engine resolves what it names, fills in the fields and then <em>quickens</em> it, by storing
 * an opcode that does just that one case. The fields mean what the opcode says.
 */
@SuppressWarnings("NullAway") // which fields are set depends on the opcode
public final class Operation implements RuntimeMethod.Entry {
    /** Leaves the loop for {@link Engine#step}. */
    public static final int GENERAL = 0;

    /** A probe that adds one to {@link #timesCounted}, and tells the frame that it is in run {@code a}. */
    public static final int COUNT = 1;

    /** A probe that counts {@code c} down, and acts as {@link #HOOK} once that is negative. */
    public static final int COUNTDOWN = 2;

    /** A probe that leaves the loop for the {@link Hook} in {@code object}. */
    public static final int HOOK = 3;

    /** A probe that charges the thread {@code c} steps, and acts as {@link #HOOK} if it has too few. */
    public static final int CHARGE = 4;

    /** Each engine numbers its own opcodes from here. */
    public static final int FIRST_ENGINE_OPCODE = 5;

    /** The index of an operation that comes before a method's first instruction. */
    public static final int PROLOGUE = -1;

    /** The entry of a method that no interpreter runs. */
    public static final Operation IN_HOST = new Operation(null, PROLOGUE);

    /** Where a frame is when it holds nothing. */
    static final Operation IDLE = new Operation(null, PROLOGUE);

    private static final long CONSTANT_OFFSET = ByOffset.offsetOf(Operation.class, "constant");

    /** Stored last, so that a thread that reads it sees the other fields too. */
    public volatile int opcode;

    public int a;
    public int b;
    public int c;
    public int mask;
    public int extra;
    public long constant;
    public boolean isSwapped;
    public Operation next;
    public Operation target;
    public Class<?> type;
    public Object object;
    public RuntimeField field;
    public Call call;
    public Argument arguments;

    public final Code code;

    /** The instruction that this is, or that this probe stands before. */
    public final int index;

    /** The opcode for this instruction alone. {@link #opcode} may be a superinstruction that starts with it. */
    short plainOpcode;

    /** How many of the instructions after this one it has {@link Code#absorb absorbed}. */
    byte absorbed;

    public Operation(Code code, int index) {
        this.code = code;
        this.index = index;
    }

    /** A probe of one of the kinds that may run a hook. */
    public static Operation probe(Code code, int index, int opcode, Hook hook) {
        var probe = new Operation(code, index);
        probe.object = hook;
        probe.opcode = opcode;
        return probe;
    }

    /** A {@link #COUNT}. A VM's first thread counts in {@code constant}, and the others share {@code object}. */
    public static Operation counter(Code code, int index, Operation next) {
        var counter = new Operation(code, index);
        counter.object = new long[1];
        counter.next = next;
        counter.opcode = COUNT;
        return counter;
    }

    /**
     * This operation, for a case of a dispatch loop to start with. HotSpot's compiler would otherwise see that many
     * cases read the same fields, and read them all before the switch, into more registers than a processor has.
     */
    public Operation fetch() {
        ByOffset.compilerBarrier(this, CONSTANT_OFFSET);
        return this;
    }

    /** Where a branch goes. The barrier keeps it a jump, which a processor predicts, and not a conditional move. */
    public Operation successor(boolean isTaken) {
        return isTaken ? fetch().target : fetch().next;
    }

    /** What a {@link #COUNT} does. */
    public Operation count(Frame frame) {
        frame.run = a;
        if (frame.countsAlone) {
            constant++;
        } else {
            countShared(frame);
        }
        return next;
    }

    private void countShared(Frame frame) {
        if (!frame.isOutsideRegion) {
            ByOffset.incrementFirst(object);
        }
    }

    public long timesCounted() {
        return constant + ((long[]) object)[0];
    }

    public int plainOpcode() {
        return plainOpcode;
    }
}
