package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.verify.TypeState;
import dev.unstack.translator.verify.TypeStates;
import dev.unstack.translator.verify.VerificationType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method's bytecode, ready to run. Its frame holds the local slots and then the operand stack. */
public final class StackMethod extends Code {
    private static final int[] NO_TARGETS = {};

    private final Bytecode bytecode;
    private final int[] offsets;
    private volatile @Nullable TypeStates types;

    StackMethod(GuestMethod method, Bytecode bytecode) {
        super(
                method,
                bytecode.instructionCount(),
                bytecode.maxLocals() + bytecode.maxStack(),
                bytecode.maxLocals(),
                Fusions.TABLE);
        this.bytecode = bytecode;
        this.offsets = new int[instructionCount()];
        for (int index = 1; index < offsets.length; index++) {
            offsets[index] = bytecode.next(offsets[index - 1]);
        }
    }

    public Bytecode bytecode() {
        return bytecode;
    }

    /** The program counter at an instruction. */
    public int offset(int index) {
        return offsets[index];
    }

    private int indexAt(int offset) {
        return Arrays.binarySearch(offsets, offset);
    }

    @Override
    public Location location(int index) {
        return new Location(method.info(), offsets[index], bytecode.lineAt(offsets[index]), null);
    }

    @Override
    public int[] targets(int index) {
        int offset = offsets[index];
        int opcode = bytecode.u1(offset);
        if (!RawOpcodes.isSwitch(opcode)) {
            return RawOpcodes.isBranch(opcode) ? new int[] {indexAt(bytecode.branchTarget(offset))} : NO_TARGETS;
        }
        int cases = bytecode.caseCount(offset);
        int[] targets = new int[cases + 1];
        for (int i = 0; i < cases; i++) {
            targets[i] = indexAt(bytecode.caseTarget(offset, i));
        }
        targets[cases] = indexAt(bytecode.defaultTarget(offset));
        return targets;
    }

    @Override
    protected boolean isJump(int index) {
        return bytecode.operation(offsets[index]) == Opcodes.GOTO;
    }

    @Override
    protected int[] handlerStarts() {
        List<Bytecode.Handler> handlers = bytecode.handlers();
        int[] starts = new int[handlers.size()];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = indexAt(handlers.get(i).target());
        }
        return starts;
    }

    @Override
    protected boolean enterHandler(Frame frame, Throwable exception) {
        int offset = offsets[frame.index()];
        for (Bytecode.Handler handler : bytecode.handlers()) {
            String type = handler.catchType();
            if (handler.covers(offset)
                    && (type == null || method.owner().pool().resolveClass(type).isInstance(exception))) {
                frame.references[stackBase] = exception;
                frame.stackPointer = stackBase + 1;
                frame.at = head(indexAt(handler.target()));
                return true;
            }
        }
        return false;
    }

    /** What the verifier knows of each slot before an instruction; null if it cannot be reached. */
    public @Nullable TypeState typesBefore(int index) {
        TypeStates known = types;
        if (known == null) {
            known = TypeStates.of(method.info());
            types = known;
        }
        return known.before(offsets[index]);
    }

    @Override
    protected void clearDeadReferences(Frame frame) {
        Arrays.fill(frame.references, frame.stackPointer, frameSize, null);
        TypeState state = typesBefore(frame.index());
        // A subroutine keeps its callers' locals without knowing their types.
        if (state == null || mayHaveSubroutines()) {
            return;
        }
        List<VerificationType> stack = state.stack();
        for (int slot = 0; slot < Math.min(frame.stackPointer, stackBase + stack.size()); slot++) {
            if (!(slot < stackBase ? state.local(slot) : stack.get(slot - stackBase)).isReference()) {
                frame.references[slot] = null;
            }
        }
    }

    private boolean mayHaveSubroutines() {
        if (method.owner().file().majorVersion() <= Opcodes.V1_6) {
            for (int offset : offsets) {
                if (bytecode.operation(offset) == Opcodes.JSR) {
                    return true;
                }
            }
        }
        return false;
    }
}
