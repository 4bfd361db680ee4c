package dev.unstack.translator.code;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Variable;

/** Which register each variable of a function lives in. */
interface Allocation {
    int NO_REGISTER = -1;

    /** The register of a variable, or {@link #NO_REGISTER} for the result of a call that need not be kept. */
    int registerOf(Variable variable);

    int registerCount();

    /** Whether a register is known to hold nothing that is live beyond the end of a block, edge arguments aside. */
    boolean isFreeAfter(int register, Block block);
}
