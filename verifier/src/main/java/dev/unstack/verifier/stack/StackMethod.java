package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.stackcode.ClassFileCode;
import dev.unstack.translator.verify.TypeState;
import dev.unstack.translator.verify.TypeStates;
import dev.unstack.translator.verify.VerificationType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method's bytecode, ready to run. */
public final class StackMethod extends PreparedCode<ClassFileCode> {
    private volatile @Nullable TypeStates types;

    StackMethod(GuestMethod method) {
        super(method, new ClassFileCode(method.info()));
    }

    public Bytecode bytecode() {
        return method.info().requireCode();
    }

    /** The program counter at an instruction. */
    public int offset(int index) {
        return stackCode().offset(index);
    }

    /** What the verifier knows of each slot before an instruction; null if it cannot be reached. */
    public @Nullable TypeState typesBefore(int index) {
        TypeStates known = types;
        if (known == null) {
            known = TypeStates.of(method.info());
            types = known;
        }
        return known.before(offset(index));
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
            for (int index = 0; index < instructionCount(); index++) {
                if (stackCode().opcode(index) == Opcodes.JSR) {
                    return true;
                }
            }
        }
        return false;
    }
}
