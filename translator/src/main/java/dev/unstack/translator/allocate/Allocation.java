package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Variable;

/** Which register each variable of a function lives in. A parameter's must be the number of its JVM local slot. */
public interface Allocation {
    /** Stands for the register of a call's result that nothing uses. */
    int NO_REGISTER = -1;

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
