package dev.unstack.translator.rewrite;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes blocks safe to copy or bypass, by confining the values that they define to themselves and their own edges.
 *
 * <p>A value is used only below its block in the dominator tree. So each child of the block receives the value as a
 * parameter, and the uses in that child's subtree take the parameter instead. Most of these parameters turn out to be
 * redundant; the caller prunes them once it has changed the graph.
 */
public final class Confinement {
    /** The most parameters that one block may cause. */
    private static final int MAX_PARAMETERS = 256;

    private final Dominators dominators;
    private final List<Block> preorder;
    private final boolean[] escapes;
    private final int[] childCount;
    private final Map<Block, List<Variable>> exports = new HashMap<>();
    private final Value[] renamed;

    private Confinement(Function function, Dominators dominators) {

        this.dominators = dominators;
        preorder = dominators.preorder();
        escapes = usedOutsideOwnBlock(function);
        renamed = new Value[function.variableLimit()];
        childCount = new int[function.blockLimit()];
        for (int i = 1; i < preorder.size(); i++) {
            childCount[parentOf(preorder.get(i)).id()]++;
        }
    }

    /** Confines the values of those candidates for which that is cheap, and returns them. Dominators come first. */
    public static List<Block> confine(Function function, Dominators dominators, List<Block> candidates) {
        Confinement confinement = new Confinement(function, dominators);
        List<Block> chosen = new ArrayList<>();
        for (Block block : candidates) {
            if (confinement.choose(block)) {
                chosen.add(block);
            }
        }
        if (!confinement.exports.isEmpty()) {
            confinement.rewrite();
        }
        return chosen;
    }

    /** Which variables, by id, have a use in another block than their own or on one of its edges. */
    public static boolean[] usedOutsideOwnBlock(Function function) {
        boolean[] escapes = new boolean[function.variableLimit()];
        for (Block block : function.blocks()) {
            for (Instruction user = block.first(); user != null; user = user.next()) {
                for (int i = 0; i < user.operandCount(); i++) {
                    noteUse(user.operand(i), block, escapes);
                }
            }
            for (int e = 0; e < block.exitCount(); e++) {
                Edge edge = block.exit(e);
                for (int i = 0; i < edge.argumentCount(); i++) {
                    noteUse(edge.argument(i), block, escapes);
                }
            }
        }
        return escapes;
    }

    private static void noteUse(Value value, Block user, boolean[] escapes) {
        if (value instanceof Variable variable && variable.block() != user) {
            escapes[variable.id()] = true;
        }
    }

    private Block parentOf(Block block) {
        return Objects.requireNonNull(dominators.immediateDominator(block));
    }

    private boolean choose(Block block) {
        List<Variable> exported = new ArrayList<>();
        for (Parameter parameter : block.parameters()) {
            if (escapes[parameter.id()]) {
                exported.add(parameter);
            }
        }
        for (Instruction instruction : block.instructions()) {
            if (escapes[instruction.id()]) {
                exported.add(instruction);
            }
        }
        // The child of a chosen block is about to get parameters, which would escape in their turn.
        if (exports.containsKey(parentOf(block)) || exported.size() * childCount[block.id()] > MAX_PARAMETERS) {
            return false;
        }
        if (!exported.isEmpty()) {
            exports.put(block, exported);
        }
        return true;
    }

    private void rewrite() {
        List<Block> children = new ArrayList<>();
        for (int i = 1; i < preorder.size(); i++) {
            Block block = preorder.get(i);
            for (Variable exported : exports.getOrDefault(parentOf(block), List.of())) {
                Graphs.addParameterLike(exported, block);
                for (Edge edge : block.predecessors()) {
                    edge.addArgument(exported);
                }
            }
        }
        for (int i = 1; i < preorder.size(); i++) {
            Block block = preorder.get(i);
            List<Variable> received = exports.get(parentOf(block));
            if (received != null) {
                children.add(block);
                int first = block.parameters().size() - received.size();
                for (int k = 0; k < received.size(); k++) {
                    renamed[received.get(k).id()] = block.parameters().get(first + k);
                }
            }
            renameUses(block);
        }
        for (Block child : children) {
            separateParametersFromHandlers(child);
        }
    }

    private void renameUses(Block block) {
        for (Instruction user = block.first(); user != null; user = user.next()) {
            for (int i = 0; i < user.operandCount(); i++) {
                user.setOperand(i, nameIn(block, user.operand(i)));
            }
        }
        for (int e = 0; e < block.exitCount(); e++) {
            Edge edge = block.exit(e);
            for (int i = 0; i < edge.argumentCount(); i++) {
                edge.setArgument(i, nameIn(block, edge.argument(i)));
            }
        }
    }

    private Value nameIn(Block block, Value value) {
        return value instanceof Variable variable && renamed[variable.id()] != null && variable.block() != block
                ? renamed[variable.id()]
                : value;
    }

    /** A block's handler edges may not use its parameters. */
    private static void separateParametersFromHandlers(Block block) {
        if (!block.handlers().isEmpty()) {
            Instruction first = Graphs.first(block);
            block.splitBefore(Graphs.isHandler(block) ? Objects.requireNonNull(first.next()) : first);
            block.removeHandlers();
        }
    }
}
