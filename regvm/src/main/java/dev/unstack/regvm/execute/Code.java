package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.translator.verify.NullPointerMessage;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * A method as one engine has decoded it: an {@link Operation} for each instruction. Counting, observing and limits are
 * probes, linked in before the instructions only when they are asked for, so that they cost nothing otherwise.
 */
public abstract class Code {
    private static final int MAX_JUMPS_SKIPPED = 4;

    public final GuestMethod method;
    public final int frameSize;

    /** The slot at which the operand stack starts, on a machine that has one. */
    public final int stackBase;

    private final Operation[] operations;

    /** Where each instruction is entered: its first probe, or itself. */
    private final Operation[] heads;

    private final Superinstructions superinstructions;
    private @Nullable Operation firstOfPrologue;
    private @Nullable Operation lastOfPrologue;
    private @Nullable Operation entryCounter;
    private Operation[] counters = {};
    private @Nullable AtomicLongArray throwCounts;
    private @Nullable String[] nullMessages = {};

    @SuppressWarnings("this-escape") // the operations only keep the reference
    protected Code(
            GuestMethod method,
            int instructionCount,
            int frameSize,
            int stackBase,
            Superinstructions superinstructions) {
        this.method = method;
        this.frameSize = frameSize;
        this.stackBase = stackBase;
        this.superinstructions = superinstructions;
        this.operations = new Operation[instructionCount];
        for (int index = 0; index < instructionCount; index++) {
            operations[index] = new Operation(this, index);
        }
        this.heads = operations.clone();
    }

    /** The bytecode that an instruction is, or came from. */
    public abstract Location location(int index);

    /** The instructions that this one can jump to; for a switch, its cases in order and then the default. */
    public abstract int[] targets(int index);

    /** Whether the instruction does nothing but jump to its one target. */
    protected abstract boolean isJump(int index);

    /** The instructions at which the exception handlers start. */
    protected abstract int[] handlerStarts();

    /** Moves a frame to the handler that catches this exception at its instruction, if there is one. */
    protected abstract boolean enterHandler(Frame frame, Throwable exception);

    /** Whether an exception that comes from outside at an instruction would find the handlers of its bytecode. */
    protected boolean canCatchAt(int index) {
        return true;
    }

    /** Clears the references that the frame's method can no longer use. */
    protected abstract void clearDeadReferences(Frame frame);

    public final int instructionCount() {
        return operations.length;
    }

    public final Operation operation(int index) {
        return operations[index];
    }

    /** A place for a frame that is in this method but at none of its instructions, where no handler covers it. */
    public final Operation prologue() {
        return new Operation(this, Operation.PROLOGUE);
    }

    /** Where to go in order to run an instruction. A jump that nothing watches is done here, once and for all. */
    public final Operation head(int index) {
        int reached = index;
        for (int i = 0; i < MAX_JUMPS_SKIPPED && heads[reached] == operations[reached] && isJump(reached); i++) {
            reached = targets(reached)[0];
        }
        return heads[reached];
    }

    /** Puts a probe before its instruction's other probes, or last in the prologue. Only before the code first runs. */
    public final void insert(Operation probe) {
        if (probe.index != Operation.PROLOGUE) {
            probe.next = heads[probe.index];
            heads[probe.index] = probe;
            return;
        }
        if (lastOfPrologue == null) {
            firstOfPrologue = probe;
        } else {
            lastOfPrologue.next = probe;
        }
        lastOfPrologue = probe;
    }

    /** Joins the operations up, and returns the one at which the method is entered. */
    protected Operation link() {
        for (int index = 0; index < operations.length; index++) {
            Operation operation = operations[index];
            operation.next = index + 1 < operations.length ? head(index + 1) : operation;
            int[] targets = targets(index);
            if (targets.length > 0) {
                operation.target = head(targets[targets.length - 1]);
            }
        }
        if (lastOfPrologue == null || firstOfPrologue == null) {
            return head(0);
        }
        lastOfPrologue.next = head(0);
        return firstOfPrologue;
    }

    /**
     * Whether an operation of this code may take a class for initialised from now on. Only the initialising thread ever
     * runs a class's own initialiser.
     */
    public final boolean mayAssumeInitialised(RuntimeClass type) {
        return type.isInitialised() || (method.info().isClassInitialiser() && method.owner() == type);
    }

    /** Publishes an operation whose fields are set, and fuses it with its neighbours. The caller locks this code. */
    public final void quicken(Operation operation, int opcode) {
        operation.plainOpcode = (short) opcode;
        int first = Math.max(operation.index - superinstructions.longest() + 1, 0);
        for (int index = operation.index; index >= first; index--) {
            if (operations[index].plainOpcode != Operation.GENERAL) {
                operations[index].opcode = superinstructions.startingAt(operations[index]);
            }
        }
    }

    /** The message for a null operand of an instruction. It is kept, since finding it analyses the whole method. */
    final synchronized @Nullable String nullMessage(int index) {
        if (nullMessages.length == 0) {
            nullMessages = new String[operations.length];
        }
        if (nullMessages[index] == null) {
            Location at = location(index);
            nullMessages[index] = NullPointerMessage.at(at.method(), at.offset());
        }
        return nullMessages[index];
    }

    final void addCounters() {
        entryCounter = counter(Operation.PROLOGUE);
        counters = new Operation[operations.length];
        for (int index = 0; index < operations.length; index++) {
            counters[index] = counter(index);
        }
        throwCounts = new AtomicLongArray(operations.length);
    }

    private Operation counter(int index) {
        var counter = new Operation(this, index);
        counter.opcode = Operation.COUNT;
        insert(counter);
        return counter;
    }

    final void countThrow(int index) {
        if (throwCounts != null) {
            throwCounts.incrementAndGet(index);
        }
    }

    /** How often the method was entered. Like the other counts, zero unless the VM counts. */
    public final long timesEntered() {
        return entryCounter == null ? 0 : entryCounter.constant;
    }

    /** How often an instruction was started. */
    public final long timesExecuted(int index) {
        return counters.length == 0 ? 0 : counters[index].constant;
    }

    /** How often an instruction ended in an exception, and so wrote no result. */
    public final long timesThrown(int index) {
        return throwCounts == null ? 0 : throwCounts.get(index);
    }
}
