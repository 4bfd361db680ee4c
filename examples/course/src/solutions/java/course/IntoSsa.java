package course;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.ssa.SsaConstructor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cytron's construction: parameters at the iterated dominance frontiers, then renaming down the dominator tree. */
public final class IntoSsa implements SsaConstructor {
    @Override
    public void construct(Function function) {
        Dominators dominators = Dominators.of(function);
        List<Variable> definitions = function.variables();
        for (MutableVariable variable : function.mutableVariables()) {
            place(variable, definitions, dominators);
        }
        // A block starts with the values that its immediate dominator ends with, and comes after it in this order.
        Map<Block, Map<MutableVariable, Value>> atEnd = new HashMap<>();
        for (Block block : dominators.preorder()) {
            Map<MutableVariable, Value> values =
                    new HashMap<>(atEnd.getOrDefault(dominators.immediateDominator(block), Map.of()));
            rename(block, values);
            atEnd.put(block, values);
        }
        function.pruneParameters();
    }

    /** A new parameter assigns the variable too, so its own frontier needs one in turn. */
    private static void place(MutableVariable variable, List<Variable> definitions, Dominators dominators) {
        Deque<Block> pending = new ArrayDeque<>();
        for (Variable definition : definitions) {
            if (definition.assigns() == variable) {
                pending.add(definition.block());
            }
        }
        Set<Block> placed = new HashSet<>();
        while (!pending.isEmpty()) {
            for (Block join : dominators.frontier(pending.remove())) {
                if (placed.add(join)) {
                    join.addParameter(variable.type()).setAssigns(variable);
                    join.predecessors().forEach(edge -> edge.addArgument(variable));
                    pending.add(join);
                }
            }
        }
    }

    private static void rename(Block block, Map<MutableVariable, Value> values) {
        block.handlers().forEach(edge -> rename(edge, values));
        block.parameters().forEach(parameter -> define(parameter, values));
        for (Instruction instruction : block.instructions()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                instruction.setOperand(i, read(instruction.operand(i), values));
            }
            define(instruction, values);
        }
        block.successors().forEach(edge -> rename(edge, values));
    }

    private static void rename(Edge edge, Map<MutableVariable, Value> values) {
        for (int i = 0; i < edge.argumentCount(); i++) {
            edge.setArgument(i, read(edge.argument(i), values));
        }
    }

    private static void define(Variable definition, Map<MutableVariable, Value> values) {
        if (definition.assigns() != null) {
            values.put(definition.assigns(), definition);
        }
    }

    private static Value read(Value value, Map<MutableVariable, Value> values) {
        return value instanceof MutableVariable variable
                ? values.getOrDefault(variable, Literal.zero(variable.type()))
                : value;
    }
}
