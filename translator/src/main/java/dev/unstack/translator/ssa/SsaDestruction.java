package dev.unstack.translator.ssa;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.BinPacking;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.analysis.Uses;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Replaces block parameters with mutable variables, which turns any Java method into input for SSA construction. A
 * parameter shares a variable with those of its arguments that the register allocator can coalesce with it. The other
 * arguments are assigned on their edge. Values that no edge passes stay as they are.
 */
public final class SsaDestruction {
    private final Function function;
    private final Allocation allocation;
    private final Uses uses;

    private SsaDestruction(Function function) {
        this.function = function;
        allocation = BinPacking.allocate(function, new LoopDepths(function));
        uses = Uses.of(function);
    }

    /** Takes a function out of SSA form, and leaves it {@link SsaConstruction#prepare prepared} to be put back. */
    public static void run(Function function) {
        if (function.removeIdleHandlers()) {
            function.pruneParameters();
        }
        SsaDestruction destruction = new SsaDestruction(function);
        List<Block> joins = function.blocks().stream()
                .filter(block ->
                        !block.equals(function.entry()) && !block.parameters().isEmpty())
                .toList();
        joins.forEach(join -> join.parameters().forEach(destruction::giveVariable));
        destruction.readVariables();
        joins.forEach(destruction::assignOnEdges);
        SsaConstruction.prepare(function);
    }

    /** Gives one variable to all that is tied to a parameter by edges and shares its register. */
    private void giveVariable(Parameter start) {
        if (start.assigns() != null) {
            return;
        }
        MutableVariable variable =
                function.newMutableVariable(Objects.requireNonNullElse(start.name(), "t"), start.type());
        Deque<Value> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            if (pending.pop() instanceof Variable member
                    && member.assigns() == null
                    && allocation.registerOf(member) == allocation.registerOf(start)) {
                member.setAssigns(variable);
                pending.addAll(tiedTo(member));
            }
        }
    }

    private List<Value> tiedTo(Variable member) {
        List<Value> tied = new ArrayList<>();
        if (member instanceof Parameter parameter) {
            parameter.block().predecessors().forEach(edge -> tied.add(edge.argument(parameter.index())));
        }
        for (Edge edge : uses.edges(member)) {
            for (Parameter parameter : edge.target().parameters()) {
                if (edge.argument(parameter.index()).equals(member)) {
                    tied.add(parameter);
                }
            }
        }
        return tied;
    }

    private void readVariables() {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    instruction.setOperand(i, asRead(instruction.operand(i)));
                }
            }
            for (int e = 0; e < block.exitCount(); e++) {
                Edge edge = block.exit(e);
                edge.setArguments(Arrays.stream(edge.arguments())
                        .map(SsaDestruction::asRead)
                        .toArray(Value[]::new));
            }
        }
    }

    private static Value asRead(Value value) {
        return value instanceof Variable variable ? Objects.requireNonNullElse(variable.assigns(), value) : value;
    }

    private void assignOnEdges(Block join) {
        List<Edge> edges = List.copyOf(join.predecessors());
        if (edges.get(0).isHandler()
                && edges.stream().anyMatch(edge -> !copiesOf(edge).isEmpty())) {
            catchOnEdges(join, edges);
            return;
        }
        for (Edge edge : edges) {
            Map<MutableVariable, Value> copies = copiesOf(edge);
            if (edge.source().terminator().opcode() == Opcode.GOTO && !edge.isHandler()) {
                assign(copies, edge.source());
            } else if (!copies.isEmpty()) {
                assign(copies, split(edge));
            }
        }
        join.removeParameters(parameter -> true);
    }

    /** A handler edge has no room for a move. So each gets a handler of its own, which goes on to the old one. */
    private void catchOnEdges(Block handler, List<Edge> edges) {
        Instruction caught = Objects.requireNonNull(handler.first());
        MutableVariable exception = function.newMutableVariable("exception", ValueType.REFERENCE);
        for (Edge edge : edges) {
            Map<MutableVariable, Value> copies = copiesOf(edge);
            Block landing = split(edge);
            landing.append(function.newInstruction(Opcode.CATCH, Symbol.NONE, caught.origin()))
                    .setAssigns(exception);
            assign(copies, landing);
        }
        Instruction copy = function.newInstruction(Opcode.MOVE, Symbol.NONE, caught.origin(), exception);
        copy.setAssigns(caught.assigns());
        copy.moveBefore(caught);
        caught.replaceWith(copy);
        handler.removeParameters(parameter -> true);
    }

    private static Map<MutableVariable, Value> copiesOf(Edge edge) {
        Map<MutableVariable, Value> copies = new LinkedHashMap<>();
        for (Parameter parameter : edge.target().parameters()) {
            Value argument = edge.argument(parameter.index());
            if (!argument.equals(parameter.assigns())) {
                copies.put(Objects.requireNonNull(parameter.assigns()), argument);
            }
        }
        return copies;
    }

    private Block split(Edge edge) {
        Block middle = function.newBlockAfter(edge.source());
        middle.jump(edge.source().terminator().origin(), new Edge(edge.target(), edge.arguments()));
        edge.redirect(middle);
        return middle;
    }

    /** The copies happen at once, so a variable that one reads and another writes is first put aside. */
    private void assign(Map<MutableVariable, Value> copies, Block block) {
        copies.replaceAll((variable, source) ->
                source instanceof MutableVariable read && copies.containsKey(read) ? move(source, block) : source);
        copies.forEach((variable, source) -> move(source, block).setAssigns(variable));
    }

    private Instruction move(Value source, Block block) {
        return block.append(function.newInstruction(
                Opcode.MOVE, Symbol.NONE, block.terminator().origin(), source));
    }
}
