package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.link.RuntimeClass;
import java.util.BitSet;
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
    private @Nullable BitSet blockStarts;

    // The operations that lead to an instruction from further away than the one before it, in linked lists: by target
    // the first, and by source the next. Zero ends a list, so each number is an index plus one.
    private int[] firstLinkTo = {};
    private int[] nextLink = {};

    private @Nullable String[] nullMessages = {};

    /** Null unless the VM counts. */
    @Nullable
    Counters counters;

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

    /** Whether the instruction is a branch, a switch, a call, a return or a throw, or uses a monitor. */
    protected abstract boolean endsRun(int index);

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

    /**
     * Whether this is the JDK's code. Its state is the whole process's, so it is never stopped, and when the program is
     * it cleans up as it would on the host.
     */
    final boolean isOfJdk() {
        return method.owner() instanceof JdkClass;
    }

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

    /** Where to go in order to run an instruction after a branch or an exception. */
    public final Operation head(int index) {
        Operation counter = counters == null ? null : counters.at(index);
        return counter != null ? counter : firstOperationAt(index);
    }

    /** A jump that nothing watches is done here, once and for all. */
    final Operation firstOperationAt(int index) {
        return heads[afterJumps(index, true)];
    }

    /** The instruction that runs in place of this one where there are no probes. */
    final int afterJumps(int index) {
        return afterJumps(index, false);
    }

    private int afterJumps(int index, boolean stopsAtProbes) {
        int reached = index;
        for (int i = 0; i < MAX_JUMPS_SKIPPED && isJump(reached) && !mayCloseEndlessRun(reached); i++) {
            if (stopsAtProbes && heads[reached] != operations[reached]) {
                break;
            }
            reached = targets(reached)[0];
        }
        return reached;
    }

    /** The instruction whose operation follows this one's where there are no probes; past the end, if none does. */
    final int linkedAfter(int index) {
        int next = isJump(index) ? targets(index)[0] : index + 1 + operations[index].absorbed;
        return next < operations.length ? afterJumps(next) : next;
    }

    final boolean isLastOfRun(int index) {
        return isJump(index) ? mayCloseEndlessRun(index) : endsRun(index);
    }

    /** A loop with no branch or call in it has no other place for a counter than its jump, which therefore stays. */
    private boolean mayCloseEndlessRun(int jump) {
        int at = targets(jump)[0];
        if (at > jump) {
            return false;
        }
        while (!endsRun(at)) {
            int next = isJump(at) ? targets(at)[0] : at + 1;
            if (next <= at) {
                return true;
            }
            at = next;
        }
        return false;
    }

    /** Whether an instruction starts a basic block: it is the first, a target or a handler, or follows a jump. */
    public final synchronized boolean startsBlock(int index) {
        if (blockStarts == null) {
            blockStarts = new BitSet();
            blockStarts.set(0);
            for (int start : handlerStarts()) {
                blockStarts.set(start);
            }
            for (int from = 0; from < operations.length; from++) {
                for (int target : targets(from)) {
                    blockStarts.set(target);
                    blockStarts.set(from + 1);
                }
            }
        }
        return blockStarts.get(index);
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
            boolean isCounted = counters != null && isLastOfRun(index);
            if (index + 1 < operations.length) {
                linkTo(operation, isCounted ? head(index + 1) : firstOperationAt(index + 1));
            } else {
                operation.next = operation;
            }
            int[] targets = targets(index);
            if (targets.length > 0) {
                int last = targets[targets.length - 1];
                operation.target = isCounted ? head(last) : firstOperationAt(last);
            }
        }
        Operation first = counters == null ? firstOperationAt(0) : counters.atEntry();
        if (lastOfPrologue == null || firstOfPrologue == null) {
            return first;
        }
        lastOfPrologue.next = first;
        return firstOfPrologue;
    }

    private void linkTo(Operation operation, Operation next) {
        operation.next = next;
        if (next.index != operation.index + 1) {
            if (nextLink.length == 0) {
                firstLinkTo = new int[operations.length];
                nextLink = new int[operations.length];
            }
            nextLink[operation.index] = firstLinkTo[next.index];
            firstLinkTo[next.index] = operation.index + 1;
        }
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
        fuse(operation.index, superinstructions.longest() - 1);
    }

    /** Looks again at each operation that leads here, so that the result does not depend on which ran first. */
    private void fuse(int index, int partsBefore) {
        Operation operation = operations[index];
        if (operation.plainOpcode == Operation.GENERAL) {
            return;
        }
        operation.opcode = superinstructions.startingAt(operation);
        if (partsBefore > 0 && index > 0) {
            fuse(index - 1, partsBefore - 1);
        }
        int link = partsBefore > 0 && nextLink.length > 0 ? firstLinkTo[index] : 0;
        for (; link != 0; link = nextLink[link - 1]) {
            fuse(link - 1, partsBefore - 1);
        }
    }

    /** How many operations one dispatch runs from this one on, where there are no probes. */
    final int partsOfDispatchAt(int index) {
        int[] opcodes = new int[superinstructions.longest()];
        for (int part = 0, at = index; part < opcodes.length && at < operations.length; part++, at = linkedAfter(at)) {
            opcodes[part] = operations[at].plainOpcode;
        }
        return superinstructions.partsOf(opcodes);
    }

    /**
     * Whether an operation may do the work of some instructions after it, because nothing else reaches or sees them.
     */
    public final boolean mayAbsorb(Operation operation, int count) {
        for (int index = operation.index + 1; index <= operation.index + count; index++) {
            if (heads[index] != operations[index] || startsBlock(index)) {
                return false;
            }
        }
        return true;
    }

    /** Links an operation past the instructions whose work it is about to be quickened to do. */
    public final void absorb(Operation operation, int count) {
        operation.absorbed = (byte) count;
        linkTo(operation, operations[operation.index + count].next);
    }

    /** The message for a null operand of an instruction. It is kept, since finding it analyses the whole method. */
    final synchronized @Nullable String nullMessage(int index) {
        if (nullMessages.length == 0) {
            nullMessages = new String[operations.length];
        }
        if (nullMessages[index] == null) {
            Location at = location(index);
            nullMessages[index] = method.owner().isAdapter() ? null : at.nullMessage();
        }
        return nullMessages[index];
    }

    private @Nullable ExecutionCounts last;

    /** The same as {@code counts().executed(index)}, for a VM that has ended. */
    public final long timesExecuted(int index) {
        if (last == null) {
            last = counts();
        }
        return last.executed(index);
    }

    /** How often the instructions have run so far. */
    public final ExecutionCounts counts() {
        return counters == null ? new ExecutionCounts(operations.length) : counters.snapshot();
    }
}
