package course;

import dev.unstack.translator.analysis.Dataflow;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.translator.text.IrPrinter;
import java.util.Set;

/**
 * Removes the tests for null that {@link NonNull} has answered. A fact that is false changes what a program does, and
 * one that is missing leaves a test in. With {@code -Dfacts=METHOD}, it prints that method with its facts.
 */
public final class NullTestElimination implements Pass {
    @Override
    public String name() {
        return "course-nulls";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        Dataflow<Set<Value>> facts = Dataflow.solve(function, new NonNull(function));
        if (function.method().name().equals(System.getProperty("facts"))) {
            System.out.print(IrPrinter.method(function, facts));
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            Value tested = testedBy(block);
            if (tested != null && facts.atEnd(block).contains(tested)) {
                block.jump(block.terminator().origin(), edgeIfNotNull(block));
                changed = true;
            }
        }
        function.removeUnreachableBlocks();
        function.pruneParameters();
        return changed;
    }

    /** The value that a block ends by comparing with null, or null if it ends in another way. */
    static Value testedBy(Block block) {
        Instruction branch = block.terminator();
        boolean compares = branch.opcode() == Opcode.IF_AEQ || branch.opcode() == Opcode.IF_ANE;
        return compares && branch.operand(1).equals(Literal.NULL) ? branch.operand(0) : null;
    }

    /** The edge that such a block takes if the value is not null. */
    static Edge edgeIfNotNull(Block block) {
        return block.successors().get(block.terminator().opcode() == Opcode.IF_ANE ? 0 : 1);
    }
}
