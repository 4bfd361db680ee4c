package dev.unstack.translator.rewrite;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Loop;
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
 * redundant; the caller prunes them once it has changed the graph. A loop is confined as if it were one block.
 */
public final class Confinement {
    /** The most parameters that one block may cause. */
    private static final int MAX_PARAMETERS = 256;

    private final Dominators dominators;
    private final List<Block> preorder;

    /** By block id, the block that stands for it: the header if its loop is confined, and else itself. */
    private final Block[] regions;

    private final boolean[] escapes;
    private final int[] childCount;
    private final Map<Block, List<Variable>> exports = new HashMap<>();
    private final Value[] renamed;

    private Confinement(Function function, Dominators dominators, List<Loop> loops) {

        this.dominators = dominators;
        preorder = dominators.preorder();
        regions = regionsOf(function, loops);
        escapes = usedOutside(function, regions);
        renamed = new Value[function.variableLimit()];
        childCount = new int[function.blockLimit()];
        for (int i = 1; i < preorder.size(); i++) {
            childCount[parentOf(preorder.get(i)).id()]++;
        }
    }

    /** Confines the values of those candidates for which that is cheap, and returns them. Dominators come first. */
    public static List<Block> confine(Function function, Dominators dominators, List<Block> candidates) {
        Confinement confinement = new Confinement(function, dominators, List.of());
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

    /** Confines the values of innermost loops, each of which has a preheader. */
    public static void confineLoops(Function function, Dominators dominators, List<Loop> loops) {
        Confinement confinement = new Confinement(function, dominators, loops);
        for (Loop loop : loops) {
            List<Variable> exported = new ArrayList<>();
            for (Block block : loop.ownBlocks()) {
                exported.addAll(confinement.exportsOf(block));
            }
            confinement.exports.put(loop.header(), exported);
        }
        confinement.rewrite();
    }

    private static Block[] regionsOf(Function function, List<Loop> loops) {
        Block[] regions = new Block[function.blockLimit()];
        for (Block block : function.blocks()) {
            regions[block.id()] = block;
        }
        for (Loop loop : loops) {
            for (Block block : loop.ownBlocks()) {
                regions[block.id()] = loop.header();
            }
        }
        return regions;
    }

    /** Which variables, by id, have a use in another block than their own or on one of its edges. */
    public static boolean[] usedOutsideOwnBlock(Function function) {
        return usedOutside(function, regionsOf(function, List.of()));
    }

    private static boolean[] usedOutside(Function function, Block[] regions) {
        boolean[] escapes = new boolean[function.variableLimit()];
        for (Block block : function.blocks()) {
            for (Instruction user = block.first(); user != null; user = user.next()) {
                for (int i = 0; i < user.operandCount(); i++) {
                    noteUse(user.operand(i), block, regions, escapes);
                }
            }
            for (int e = 0; e < block.exitCount(); e++) {
                Edge edge = block.exit(e);
                for (int i = 0; i < edge.argumentCount(); i++) {
                    noteUse(edge.argument(i), block, regions, escapes);
                }
            }
        }
        return escapes;
    }

    private static void noteUse(Value value, Block user, Block[] regions, boolean[] escapes) {
        if (value instanceof Variable variable && regions[variable.block().id()] != regions[user.id()]) {
            escapes[variable.id()] = true;
        }
    }

    private Block parentOf(Block block) {
        return Objects.requireNonNull(dominators.immediateDominator(block));
    }

    private List<Variable> exportsOf(Block block) {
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
        return exported;
    }

    private boolean choose(Block block) {
        List<Variable> exported = exportsOf(block);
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
            for (Variable exported : receivedBy(block)) {
                Graphs.addParameterLike(exported, block);
                for (Edge edge : block.predecessors()) {
                    edge.addArgument(exported);
                }
            }
        }
        for (int i = 1; i < preorder.size(); i++) {
            Block block = preorder.get(i);
            List<Variable> received = receivedBy(block);
            if (!received.isEmpty()) {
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

    private List<Variable> receivedBy(Block block) {
        Block above = regions[parentOf(block).id()];
        List<Variable> exported = above == regions[block.id()] ? null : exports.get(above);
        if (exported == null) {
            return List.of();
        }
        List<Variable> received = new ArrayList<>();
        for (Variable variable : exported) {
            if (dominators.dominates(variable.block(), block)) {
                received.add(variable);
            }
        }
        return received;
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
        return value instanceof Variable variable
                        && renamed[variable.id()] != null
                        && regions[variable.block().id()] != regions[block.id()]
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
