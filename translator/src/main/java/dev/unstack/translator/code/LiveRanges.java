package dev.unstack.translator.code;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Exactly where in the layout each variable is live, found by walking back from its uses to its definition (Brandner
 * and others, "Computing Liveness Sets for SSA-Form Programs", 2011). That costs only as much as the answer is large.
 *
 * <p>An instruction reads at an even position and writes at the next, so a result can take an operand's register. A
 * terminator reads the arguments of its edges. What a handler needs is read by the last instruction that can throw.
 */
final class LiveRanges {
    private final ReadOnlyList<Block> blocks;
    private final List<Variable> variables = new ArrayList<>();

    // By block id.
    private final int[] layoutIndex;
    private final int[] blockStart;
    private final int[] blockEnd;
    private final int[] afterLastThrow;

    // By variable id.
    private final int[] definition;
    private final int[] afterLastLocalUse;
    private final int[] firstFarUse;

    /** Uses outside the defining block, in linked lists of triples: next use, layout index, position after the use. */
    private final IntArrayList farUses = IntArrayList.newListWith(0);

    // Work space for one variable at a time: the blocks that it is live in, and how far into each, by layout index.
    private final int[] liveBlocks;
    private final int[] liveUntil;
    private int liveBlockCount;

    LiveRanges(Function function) {
        blocks = function.blocks();
        layoutIndex = new int[function.blockLimit()];
        blockStart = new int[function.blockLimit()];
        blockEnd = new int[function.blockLimit()];
        afterLastThrow = new int[function.blockLimit()];
        definition = new int[function.variableLimit()];
        afterLastLocalUse = new int[function.variableLimit()];
        firstFarUse = new int[function.variableLimit()];
        liveBlocks = new int[blocks.size()];
        liveUntil = new int[blocks.size()];
        int position = 0;
        for (int i = 0; i < blocks.size(); i++) {
            layoutIndex[blocks.get(i).id()] = i;
            position = number(blocks.get(i), position);
        }
    }

    /** Every parameter and result, in layout order. */
    List<Variable> variables() {
        return variables;
    }

    boolean isUsed(Variable variable) {
        return afterLastLocalUse[variable.id()] != 0 || firstFarUse[variable.id()] != 0;
    }

    /** The position after a block's terminator has read, at which only what outlives the block is live. */
    int exitOf(Block block) {
        return blockEnd[block.id()] - 1;
    }

    private int number(Block block, int start) {
        blockStart[block.id()] = start;
        for (int i = 0; i < block.parameters().size(); i++) {
            define(block.parameters().get(i), start);
        }
        boolean hasHandlers = !block.handlers().isEmpty();
        int position = start;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            position += 2;
            for (int i = 0; i < instruction.operandCount(); i++) {
                use(instruction.operand(i), block, position + 1);
            }
            if (instruction.hasResult()) {
                // The exception is in its register before the parameters of its handler are.
                define(instruction, instruction.opcode() == Opcode.CATCH ? start : position + 1);
            }
            if (hasHandlers && instruction.canThrow()) {
                afterLastThrow[block.id()] = position + 1;
            }
        }
        for (int e = 0; e < block.exitCount(); e++) {
            Edge edge = block.exit(e);
            for (int i = 0; i < edge.argumentCount(); i++) {
                use(edge.argument(i), block, edge.isHandler() ? afterLastThrow[block.id()] : position + 1);
            }
        }
        blockEnd[block.id()] = position + 2;
        return position + 2;
    }

    private void define(Variable variable, int position) {
        variables.add(variable);
        definition[variable.id()] = position;
    }

    private void use(Value value, Block block, int after) {
        if (value instanceof Variable variable) {
            if (variable.block() == block) {
                afterLastLocalUse[variable.id()] = after;
            } else {
                farUses.add(firstFarUse[variable.id()]);
                farUses.add(layoutIndex[block.id()]);
                farUses.add(after);
                firstFarUse[variable.id()] = farUses.size() - 3;
            }
        }
    }

    /** A new set of the positions at which a variable needs its register. Even an unused one is written. */
    Ranges of(Variable variable) {
        int id = variable.id();
        Ranges ranges = new Ranges();
        if (firstFarUse[id] == 0) {
            ranges.add(definition[id], Math.max(afterLastLocalUse[id], definition[id] + 1));
            return ranges;
        }
        int home = layoutIndex[variable.block().id()];
        findLiveBlocks(id, home);
        Arrays.sort(liveBlocks, 0, liveBlockCount);
        for (int i = 0; i < liveBlockCount; i++) {
            int index = liveBlocks[i];
            ranges.add(index == home ? definition[id] : blockStart[blocks.get(index).id()], liveUntil[index]);
            liveUntil[index] = 0;
        }
        return ranges;
    }

    private void findLiveBlocks(int id, int home) {
        liveBlockCount = 0;
        extend(home, definition[id] + 1);
        for (int use = firstFarUse[id]; use != 0; use = farUses.get(use)) {
            extend(farUses.get(use + 1), farUses.get(use + 2));
        }
        // The list is its own work list. The walk stops at the home block, which stands first.
        for (int next = 1; next < liveBlockCount; next++) {
            ReadOnlyList<Edge> edges = blocks.get(liveBlocks[next]).predecessors();
            for (int i = 0; i < edges.size(); i++) {
                int source = edges.get(i).source().id();
                extend(layoutIndex[source], edges.get(i).isHandler() ? afterLastThrow[source] : blockEnd[source]);
            }
        }
    }

    private void extend(int index, int until) {
        if (liveUntil[index] == 0) {
            liveBlocks[liveBlockCount++] = index;
        }
        liveUntil[index] = Math.max(liveUntil[index], until);
    }
}
