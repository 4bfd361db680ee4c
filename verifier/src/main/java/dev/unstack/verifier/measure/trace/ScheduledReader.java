package dev.unstack.verifier.measure.trace;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.stackcode.ScheduledCode;
import dev.unstack.translator.stackcode.SlotTypes;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackOpcodes;
import dev.unstack.translator.stackcode.StackText;
import dev.unstack.verifier.measure.trace.Step.Slot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the frames of {@code stack-opt}: the locals that are live, and the operand stack. */
record ScheduledReader(ScheduledCode code, Values values) implements FrameReader {
    @Override
    public int pc(int index) {
        return index;
    }

    @Override
    public String instruction(int index) {
        return StackText.of(code.instruction(index));
    }

    @Override
    public int argumentSlots(int index) {
        return StackOpcodes.isInvoke(code.opcode(index))
                ? StackEffect.slotsOf(StackEffect.of(code.instruction(index)).popped())
                : 0;
    }

    @Override
    public Contents read(Frame frame, int previous) {
        SlotTypes types = code.typesBefore(frame.index());
        List<Slot> locals = new ArrayList<>();
        for (int slot = 0; slot < code.maxLocals(); slot++) {
            char type = types.local(slot);
            int reader = code.readerOf(type == SlotTypes.SECOND_HALF ? slot - 1 : slot, frame.index());
            boolean isLive = reader >= 0 && type != SlotTypes.UNUSABLE;
            locals.add(isLive ? read(frame, slot, slot, code.variable(reader), type) : Slot.empty(slot));
        }
        List<Slot> operands = new ArrayList<>();
        for (char type : types.stack().toCharArray()) {
            operands.add(read(frame, code.maxLocals() + operands.size(), operands.size(), null, type));
        }
        return new Contents(locals, operands, null);
    }

    private Slot read(Frame frame, int slot, int shownAs, @Nullable String name, char type) {
        return type == SlotTypes.SECOND_HALF
                ? new Slot(shownAs, null, Slot.SECOND_HALF, null)
                : values.slot(frame, slot, shownAs, name, ValueType.of(type));
    }
}
