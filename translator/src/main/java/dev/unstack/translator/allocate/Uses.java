package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Where each variable of a function is read, as it stands now. Distances are counted in <em>operations</em>, the
 * instructions other than moves, so spill code does not change them.
 */
final class Uses {
    // By variable id.
    private final List<List<Instruction>> users = new ArrayList<>();
    private final List<List<Edge>> edges = new ArrayList<>();
    private final int[] operationsBefore;

    Uses(Function function) {
        operationsBefore = new int[function.variableLimit()];
        for (int id = 0; id < function.variableLimit(); id++) {
            users.add(new ArrayList<>());
            edges.add(new ArrayList<>());
        }
        int operations = 0;
        for (Block block : function.blocks()) {
            for (Parameter parameter : block.parameters()) {
                operationsBefore[parameter.id()] = operations;
            }
            for (Instruction instruction : block.instructions()) {
                operationsBefore[instruction.id()] = operations;
                operations += instruction.opcode() == Opcode.MOVE ? 0 : 1;
                note(instruction, instruction.operands(), users);
            }
            for (int i = 0; i < block.exitCount(); i++) {
                note(block.exit(i), block.exit(i).arguments(), edges);
            }
        }
    }

    private static <T> void note(T reader, Value[] values, List<List<T>> readersById) {
        for (Value value : values) {
            if (value instanceof Variable variable) {
                List<T> readers = readersById.get(variable.id());
                if (readers.isEmpty() || !readers.get(readers.size() - 1).equals(reader)) {
                    readers.add(reader);
                }
            }
        }
    }

    /** The instructions that read a variable, in layout order. */
    List<Instruction> usersOf(Variable variable) {
        return users.get(variable.id());
    }

    /** The edges that have a variable among their arguments. */
    List<Edge> edgesOf(Variable variable) {
        return edges.get(variable.id());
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
