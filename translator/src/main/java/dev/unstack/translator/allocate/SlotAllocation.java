package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.lift.SlotForm;

/** The allocation of {@code -O0}: one register for each local and each stack slot. */
public final class SlotAllocation implements Allocation {
    private final int[] slotById;
    private final int registerCount;

    /** Leaves each variable where the bytecode had it. */
    public SlotAllocation(SlotForm form) {
        slotById = form.slotById();
        int count = form.function().method().requireCode().maxLocals();
        for (int slot : slotById) {
            count = Math.max(count, slot + 1);
        }
        registerCount = count;
    }

    @Override
    public int registerOf(Variable variable) {
        return slotById[variable.id()];
    }

    @Override
    public int registerCount() {
        return registerCount;
    }
}
