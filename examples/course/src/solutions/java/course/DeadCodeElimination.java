package course;

import dev.unstack.translator.analysis.Liveness;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import java.util.BitSet;

/** Removes pure instructions whose results are not live. One that can throw stays, since throwing is a result too. */
public final class DeadCodeElimination implements Pass {
    @Override
    public String name() {
        return "course-dce";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        // Removing the last use of a value kills its definition, which may be in another block.
        while (sweep(function) || function.pruneParameters()) {
            changed = true;
        }
        return changed;
    }

    private static boolean sweep(Function function) {
        Liveness liveness = Liveness.of(function);
        boolean changed = false;
        for (Block block : function.blocks()) {
            changed |= sweep(block, liveness.liveOut(block));
        }
        return changed;
    }

    /** Walks backwards, so that {@code live} always holds what is needed after the instruction at hand. */
    private static boolean sweep(Block block, BitSet live) {
        boolean changed = false;
        Instruction instruction = block.terminator();
        while (instruction != null) {
            Instruction previous = instruction.previous();
            if (instruction.isPure() && !live.get(instruction.id())) {
                instruction.remove();
                changed = true;
            } else {
                for (Value operand : instruction.operands()) {
                    if (operand instanceof Variable variable) {
                        live.set(variable.id());
                    }
                }
            }
            instruction = previous;
        }
        return changed;
    }
}
