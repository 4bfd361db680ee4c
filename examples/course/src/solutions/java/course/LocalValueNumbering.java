package course;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Within each block, computes a pure expression once and reuses its result. */
public final class LocalValueNumbering implements Pass {
    /** In SSA form a value never changes, so it serves as its own value number. */
    private record Expression(Opcode opcode, List<Value> operands) {}

    @Override
    public String name() {
        return "course-lvn";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            changed |= number(block);
        }
        return changed;
    }

    private static boolean number(Block block) {
        Map<Expression, Instruction> available = new HashMap<>();
        boolean changed = false;
        for (Instruction instruction : block.instructions()) {
            if (!instruction.isPure()) {
                continue;
            }
            Opcode opcode = instruction.opcode();
            Instruction earlier =
                    available.putIfAbsent(new Expression(opcode, List.of(instruction.operands())), instruction);
            if (earlier != null) {
                instruction.replaceWith(earlier);
                changed = true;
            } else if (opcode.isCommutative()) {
                available.put(
                        new Expression(opcode, List.of(instruction.operand(1), instruction.operand(0))), instruction);
            }
        }
        return changed;
    }
}
