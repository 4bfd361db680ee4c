package dev.unstack.translator.allocate;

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
import org.jspecify.annotations.Nullable;

/**
 * Exactly where in the layout each variable is live, found by walking back from its uses to its definition (Brandner
 * and others, "Computing Liveness Sets for SSA-Form Programs", 2011). That costs only as much as the answer is large.
 *
 * <p>An instruction reads at an even position and writes at the next, so a result can take an operand's register. A
 * terminator reads the arguments of its edges. What a handler needs is read by the last instruction that can throw.
 *
 * <p>With thousands of variables each live in thousands of blocks, even that is too much. Once a budget is spent, a
 * variable that is live far and wide gets {@link LayoutSpans one range} that covers it, holes and all.
 */
final class LiveRanges {
    /** How many blocks the walks may visit: so many for each variable, and a reserve that they share. */
    private static final int BLOCKS_PER_VARIABLE = 64;

    private static final int RESERVE = 100_000;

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

    private final int blocksPerVariable;
    private int reserve;
    private @Nullable LayoutSpans spans;

    LiveRanges(Function function) {
        this(function, BLOCKS_PER_VARIABLE, RESERVE);
    }

    LiveRanges(Function function, int blocksPerVariable, int reserve) {
        this.blocksPerVariable = blocksPerVariable;
        this.reserve = reserve;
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

    /** Whether a variable is anything but the result of a call that nothing uses. */
    boolean needsRegister(Variable variable) {
        return afterLastLocalUse[variable.id()] != 0
                || firstFarUse[variable.id()] != 0
                || !(variable instanceof Instruction instruction
                        && instruction.opcode().isInvoke());
    }

    /** The position at which a variable is written. */
    int definitionOf(Variable variable) {
        return definition[variable.id()];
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
        if (!findLiveBlocks(id, home)) {
            coverLiveBlocks(id, home, ranges);
            return ranges;
        }
        Arrays.sort(liveBlocks, 0, liveBlockCount);
        for (int i = 0; i < liveBlockCount; i++) {
            int index = liveBlocks[i];
            ranges.add(
                    index == home
                            ? definition[id]
                            : blockStart[blocks.get(index).id()],
                    liveUntil[index]);
            liveUntil[index] = 0;
        }
        return ranges;
    }

    private void coverLiveBlocks(int id, int home, Ranges ranges) {
        int first = home;
        int last = home;
        int end = 0;
        for (int i = 0; i < liveBlockCount; i++) {
            first = Math.min(first, liveBlocks[i]);
            last = Math.max(last, liveBlocks[i]);
            end = Math.max(end, liveUntil[liveBlocks[i]]);
            liveUntil[liveBlocks[i]] = 0;
        }
        if (spans == null) {
            spans = new LayoutSpans(blocks, layoutIndex);
        }
        LayoutSpans.Span span = spans.close(home, first, last);
        ranges.add(
                span.first() == home
                        ? definition[id]
                        : blockStart[blocks.get(span.first()).id()],
                span.isLiveOut() ? blockEnd[blocks.get(span.last()).id()] : end);
    }

    /** Returns false if it gives up, having found at least the blocks of the definition and of the uses. */
    private boolean findLiveBlocks(int id, int home) {
        liveBlockCount = 0;
        extend(home, definition[id] + 1);
        for (int use = firstFarUse[id]; use != 0; use = farUses.get(use)) {
            extend(farUses.get(use + 1), farUses.get(use + 2));
        }
        // The list is its own work list. The walk stops at the home block, which stands first.
        for (int next = 1; next < liveBlockCount; next++) {
            if (next > blocksPerVariable && --reserve < 0) {
                return false;
            }
            ReadOnlyList<Edge> edges = blocks.get(liveBlocks[next]).predecessors();
            for (int i = 0; i < edges.size(); i++) {
                int source = edges.get(i).source().id();
                extend(layoutIndex[source], edges.get(i).isHandler() ? afterLastThrow[source] : blockEnd[source]);
            }
        }
        return true;
    }

    private void extend(int index, int until) {
        if (liveUntil[index] == 0) {
            liveBlocks[liveBlockCount++] = index;
        }
        liveUntil[index] = Math.max(liveUntil[index], until);
    }
}
