package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the rules of the IR: the shape of the graph, the types of operands and arguments, and that each definition
 * dominates its uses. It does not know the classes of references; that is the bytecode verifier's business.
 */
public final class IrChecker {
    private final Function function;
    private final boolean allowsVariables;
    private final Dominators dominators;
    /** Where each variable stands in its block, counting from one. Zero if it is not in the function. */
    private final int[] positionById;

    private IrChecker(Function function, boolean allowsVariables) {
        this.function = function;
        this.allowsVariables = allowsVariables;
        dominators = Dominators.of(function);
        positionById = new int[function.variableLimit()];
    }

    /**
     * Checks a function in SSA form.
     *
     * @throws InvalidIrException at the first rule that it breaks
     */
    public static void check(Function function) {
        new IrChecker(function, false).run();
    }

    /**
     * Checks a function that may have mutable variables, but not that they are assigned before they are read.
     *
     * @throws InvalidIrException at the first rule that it breaks
     */
    public static void checkWithVariables(Function function) {
        new IrChecker(function, true).run();
    }

    private void run() {
        checkEntry();
        for (Block block : function.blocks()) {
            checkShape(block);
        }
        for (Block block : function.blocks()) {
            checkUses(block);
        }
    }

    private void checkEntry() {
        Block entry = function.entry();
        if (!entry.predecessors().isEmpty() || !entry.handlers().isEmpty()) {
            throw new InvalidIrException(entry, null, "the entry block may have no edge into it and no handler");
        }
        Signature signature = Signature.of(function.method());
        if (entry.parameters().size() != signature.operandCount()) {
            throw new InvalidIrException(
                    entry,
                    null,
                    "expected the method's " + signature.operandCount() + " parameters but found "
                            + entry.parameters().size());
        }
    }

    private void checkShape(Block block) {
        if (!block.isTerminated()) {
            throw new InvalidIrException(block, null, "expected the block to end in a jump, branch, return or throw");
        }
        if (!dominators.isReachable(block)) {
            throw new InvalidIrException(block, null, "no path from the entry reaches this block");
        }
        for (Parameter parameter : block.parameters()) {
            positionById[parameter.id()] = 1;
            checkAssignment(parameter, null);
        }
        int position = 1;
        for (Instruction instruction : block.instructions()) {
            positionById[instruction.id()] = ++position;
            InstructionChecker.check(instruction);
            checkAssignment(instruction, instruction);
            if (instruction.opcode() == Opcode.CATCH && (instruction != block.first() || block == function.entry())) {
                throw new InvalidIrException(
                        block, instruction, "catch may only be the first instruction of a handler");
            }
        }
    }

    private void checkAssignment(Variable definition, @Nullable Instruction at) {
        MutableVariable variable = definition.assigns();
        checkMutable(variable, definition.block(), at);
        if (variable != null && variable.type() != definition.type()) {
            throw new InvalidIrException(
                    definition.block(),
                    at,
                    "expected " + variable.type().keyword() + " for " + variable + " but found "
                            + definition.type().keyword());
        }
    }

    private void checkMutable(@Nullable Value value, Block block, @Nullable Instruction at) {
        if (value instanceof MutableVariable variable) {
            List<MutableVariable> declared = function.mutableVariables();
            if (!allowsVariables) {
                throw new InvalidIrException(block, at, "expected SSA form but found the mutable variable " + variable);
            } else if (variable.id() >= declared.size()
                    || !declared.get(variable.id()).equals(variable)) {
                throw new InvalidIrException(block, at, variable + " is a variable of another function");
            }
        }
    }

    private void checkUses(Block block) {
        for (Instruction instruction : block.instructions()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                checkMutable(instruction.operand(i), block, instruction);
                if (!isAvailable(instruction.operand(i), block, positionById[instruction.id()])) {
                    throw new InvalidIrException(
                            block, instruction, "operand " + (i + 1) + " is not defined on every path to this use");
                }
            }
        }
        for (Edge edge : block.successors()) {
            checkEdge(edge, block.terminator(), Integer.MAX_VALUE);
        }
        for (Edge edge : block.handlers()) {
            checkEdge(edge, null, 0);
        }
    }

    private void checkEdge(Edge edge, @Nullable Instruction terminator, int position) {
        for (int i = 0; i < edge.argumentCount(); i++) {
            checkMutable(edge.argument(i), edge.source(), terminator);
        }
        String problem = problemWith(edge, position);
        if (problem != null) {
            String kind = edge.isHandler() ? "the handler edge to " : "the edge to ";
            throw new InvalidIrException(edge.source(), terminator, kind + edge.target() + " " + problem);
        }
    }

    private @Nullable String problemWith(Edge edge, int position) {
        Block target = edge.target();
        Instruction first = target.first();
        if (first == null || target.function() != function) {
            return "leads out of the function";
        }
        if (edge.isHandler() != (first.opcode() == Opcode.CATCH) || edge.isHandler() != (position == 0)) {
            return edge.isHandler() ? "must lead to a block that starts with catch" : "may not lead to a catch";
        }
        if (edge.argumentCount() != target.parameters().size()) {
            return "should have " + target.parameters().size() + " arguments but has " + edge.argumentCount();
        }
        for (Parameter parameter : target.parameters()) {
            Value argument = edge.argument(parameter.index());
            if (argument.type() != parameter.type()) {
                return "should pass " + parameter.type().keyword() + " as argument " + (parameter.index() + 1)
                        + " but passes " + argument.type().keyword();
            }
            if (!isAvailable(argument, edge.source(), position)) {
                return "passes argument " + (parameter.index() + 1) + ", which is not defined on every path to it";
            }
        }
        return null;
    }

    private boolean isAvailable(Value value, Block block, int position) {
        if (!(value instanceof Variable variable)) {
            return true;
        }
        boolean isPlaced = variable instanceof Parameter parameter
                ? parameter.index() >= 0
                : variable instanceof Instruction instruction && instruction.isPlaced();
        if (!isPlaced || variable.block().function() != function || positionById[variable.id()] == 0) {
            return false;
        }
        return variable.block() == block
                ? positionById[variable.id()] < position
                : dominators.dominates(variable.block(), block);
    }
}
