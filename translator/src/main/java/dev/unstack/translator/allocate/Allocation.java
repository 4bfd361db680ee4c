package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Variable;
import java.util.Map;

/** Which register each variable of a function lives in. A parameter's must be the number of its JVM local slot. */
public interface Allocation {
    /** Stands for the register of a call's result that nothing uses. */
    int NO_REGISTER = -1;

    /** {@return the allocation that a table gives} A variable that the table lacks has {@link #NO_REGISTER}. */
    static Allocation of(Function function, Map<? extends Variable, Integer> places) {
        Map<Variable, Integer> table = Map.copyOf(places);
        int highest = table.values().stream().max(Integer::compare).orElse(NO_REGISTER);
        int count = Math.max(highest + 1, function.method().parameterSlots());
        return new Allocation() {
            @Override
            public int registerOf(Variable variable) {
                return table.getOrDefault(variable, NO_REGISTER);
            }

            @Override
            public int registerCount() {
                return count;
            }
        };
    }

    /** {@return the register of a variable, or {@link #NO_REGISTER}} */
    int registerOf(Variable variable);

    /** {@return the size of the frame} Code generation adds to it where moves need a scratch register. */
    int registerCount();

    /**
     * {@return whether a register is known to hold nothing that is live beyond the end of a block, edge arguments
     * aside} If so, a move for a branch that is taken may be made ahead of the branch.
     */
    default boolean isFreeAfter(int register, Block block) {
        return false;
    }
}
