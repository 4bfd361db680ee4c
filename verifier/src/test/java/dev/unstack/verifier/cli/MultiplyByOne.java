package dev.unstack.verifier.cli;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;

/** A plug-in that makes the register VM wrong on purpose. */
public final class MultiplyByOne implements Pass {
    @Override
    public String name() {
        return "multiply-by-one";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.opcode() == Opcode.IMUL) {
                    instruction.setOperand(1, Literal.ofInt(1));
                    changed = true;
                }
            }
        }
        return changed;
    }
}
