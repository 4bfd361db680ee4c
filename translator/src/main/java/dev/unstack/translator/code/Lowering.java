package dev.unstack.translator.code;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.BinPacking;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * What code generation asks of a register machine: where values go, and which code it accepts. Every step has the
 * default of the plain three-address machine.
 */
public interface Lowering {
    /** {@return how instructions name their registers} */
    default Addressing addressing() {
        return Addressing.THREE_ADDRESS;
    }

    /** {@return a register for each variable} It may first reorder the function, or add moves to it. */
    default Allocation allocate(Function function, LoopDepths depths) {
        return BinPacking.allocate(function, depths);
    }

    /** {@return the emitted code, with whatever moves and changes of register the machine still needs} */
    default RegisterCode rewrite(RegisterCode code) {
        return code;
    }

    /** {@return the rule of the machine that an instruction breaks, or null if it breaks none} */
    default @Nullable String ruleBrokenBy(RegisterInstruction instruction, RegisterCode code) {
        return null;
    }

    /**
     * {@return whether this is the plain machine, with no step changed} Its code goes through the {@link ReadChecker}
     * only when checks are asked for, to spare start-up. That of any other always does.
     */
    default boolean isPlain() {
        return false;
    }
}
