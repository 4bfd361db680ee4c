package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.stackcode.ScheduledCode;
import dev.unstack.translator.stackcode.SlotTypes;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackOpcodes;
import org.objectweb.asm.Opcodes;

/** A method's code on the machine {@code stack-opt}, ready to run. */
public final class ScheduledMethod extends PreparedCode<ScheduledCode> {
    public ScheduledMethod(GuestMethod method, ScheduledCode code) {
        super(method, code);
    }

    /** The locals fit a handler only where the code expects an exception. */
    @Override
    protected boolean enterHandler(Frame frame, Throwable exception) {
        return StackEffect.canThrow(stackCode().instruction(frame.index())) && super.enterHandler(frame, exception);
    }

    /** Where a thread may be stopped, each loop has a call, and that leads to the handlers. */
    @Override
    protected boolean canCatchAt(int index) {
        return index == Operation.PROLOGUE
                || stackCode().handlers().isEmpty()
                || !method.owner().context.methodArea().mayStopThreadsIn(method.owner())
                || StackOpcodes.isInvoke(stackCode().opcode(index))
                || stackCode().opcode(index) == Opcodes.ATHROW;
    }

    /** Goes by liveness as well as by type, since the store in {@code x = null} may be gone. */
    @Override
    protected void clearDeadReferences(Frame frame) {
        SlotTypes types = stackCode().typesBefore(frame.index());
        for (int slot = 0; slot < stackBase; slot++) {
            if (types.local(slot) != 'L' || stackCode().readerOf(slot, frame.index()) < 0) {
                frame.references[slot] = null;
            }
        }
        String stack = types.stack();
        for (int slot = stackBase; slot < frameSize; slot++) {
            if (slot >= frame.stackPointer || !stack.startsWith("L", slot - stackBase)) {
                frame.references[slot] = null;
            }
        }
    }
}
