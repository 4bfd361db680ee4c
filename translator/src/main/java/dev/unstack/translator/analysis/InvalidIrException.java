package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** A function breaks a rule of the IR. The message names the method, the place and the rule. */
public final class InvalidIrException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The rule that is broken. */
    private final String problem;

    private final transient Block block;
    private final transient @Nullable Instruction instruction;

    /** Reports a fault of an instruction, or of its block if that is null. */
    public InvalidIrException(Block block, @Nullable Instruction instruction, String problem) {
        super(place(block, instruction) + ": " + problem);
        this.problem = problem;
        this.block = block;
        this.instruction = instruction;
    }

    private static String place(Block block, @Nullable Instruction instruction) {
        String place = block.function().method() + ", block " + block;
        return instruction == null
                ? place
                : place + ", " + instruction.opcode().mnemonic() + " @"
                        + instruction.origin().offset();
    }

    /** {@return what was expected and what was found, without the place} */
    public String problem() {
        return problem;
    }

    /** {@return the block at fault} */
    public Block block() {
        return block;
    }

    /** {@return the instruction at fault, or null if the fault is the block's} */
    public @Nullable Instruction instruction() {
        return instruction;
    }
}
