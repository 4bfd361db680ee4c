package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Variable;

/** The allocation of {@code -O0}: one register for each local and each stack slot. */
public final class SlotAllocation implements Allocation {
    private final int[] slotById;
    private final int registerCount;

    /** Leaves each variable where the bytecode had it. */
    public SlotAllocation(Function function, int[] slotById) {
        this.slotById = slotById;
        int count = function.method().requireCode().maxLocals();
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
