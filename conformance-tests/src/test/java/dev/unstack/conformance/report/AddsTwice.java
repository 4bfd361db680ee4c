package dev.unstack.conformance.report;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;

/** A faulty plug-in: it turns the long sum {@code a + b} into {@code b + b}. */
public final class AddsTwice implements Pass {
    @Override
    public String name() {
        return "adds-twice";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.opcode() == Opcode.LADD) {
                    instruction.setOperand(0, instruction.operand(1));
                }
            }
        }
        return true;
    }
}
