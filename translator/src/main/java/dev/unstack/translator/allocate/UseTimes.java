package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.Uses;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Variable;
import java.util.List;

/**
 * When each variable of a function is read, as it stands now. Distances are counted in <em>operations</em>, the
 * instructions other than moves, so spill code does not change them.
 */
final class UseTimes {
    private final Uses uses;

    // By variable id.
    private final int[] operationsBefore;

    UseTimes(Function function) {
        operationsBefore = new int[function.variableLimit()];
        uses = Uses.of(function);
        int operations = 0;
        for (Block block : function.blocks()) {
            for (Parameter parameter : block.parameters()) {
                operationsBefore[parameter.id()] = operations;
            }
            for (Instruction instruction : block.instructions()) {
                operationsBefore[instruction.id()] = operations;
                operations += instruction.opcode() == Opcode.MOVE ? 0 : 1;
            }
        }
    }

    /** The instructions that read a variable, in layout order. */
    List<Instruction> usersOf(Variable variable) {
        return uses.instructions(variable);
    }

    /** The edges that have a variable among their arguments. */
    List<Edge> edgesOf(Variable variable) {
        return uses.edges(variable);
    }

    /** The number of operations before an instruction reads. */
    int readTime(Instruction instruction) {
        return operationsBefore[instruction.id()];
    }

    /** The number of operations before a variable has its value. */
    int writeTime(Variable variable) {
        boolean isOperation = variable instanceof Instruction instruction && instruction.opcode() != Opcode.MOVE;
        return operationsBefore[variable.id()] + (isOperation ? 1 : 0);
    }

    /** Whether a variable is dead once the next operation has read its operands. */
    boolean isFleeting(Variable variable) {
        return edgesOf(variable).isEmpty()
                && usersOf(variable).stream().allMatch(user -> readTime(user) == writeTime(variable));
    }
}
