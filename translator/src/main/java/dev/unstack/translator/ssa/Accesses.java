package dev.unstack.translator.ssa;

import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ssa.Reads.Read;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Where each mutable variable of a function is written, and where it is read before its block has written it. */
final class Accesses {
    private final Function function;

    // By variable id.
    private final List<Set<Block>> writers = new ArrayList<>();
    private final List<List<Read>> exposedReads = new ArrayList<>();

    Accesses(Function function) {
        this.function = function;
        for (int i = 0; i < function.mutableVariables().size(); i++) {
            writers.add(new LinkedHashSet<>());
            exposedReads.add(new ArrayList<>());
        }
        for (Block block : function.blocks()) {
            Reads.walk(
                    block,
                    this::noteRead,
                    (variable, definition) -> writersOf(variable).add(block));
        }
    }

    private void noteRead(Read read) {
        if (!writersOf(read.variable()).contains(read.block())) {
            exposedReads.get(read.variable().id()).add(read);
        }
    }

    Set<Block> writersOf(MutableVariable variable) {
        return writers.get(variable.id());
    }

    /**
     * The ids of the blocks at whose start a variable is live, found by walking back from its reads.
     *
     * @throws InvalidIrException if a walk gets to the start of the function
     */
    BitSet liveBlocks(MutableVariable variable) {
        BitSet live = new BitSet();
        Deque<Block> pending = new ArrayDeque<>();
        for (Read read : exposedReads.get(variable.id())) {
            pending.push(read.block());
            while (!pending.isEmpty()) {
                Block block = pending.pop();
                if (block.equals(function.entry())) {
                    throw new InvalidIrException(
                            read.block(), read.instruction(), variable + " may be read here before it is assigned");
                }
                if (!live.get(block.id())) {
                    live.set(block.id());
                    for (Edge edge : block.predecessors()) {
                        if (edge.isHandler() || !writersOf(variable).contains(edge.source())) {
                            pending.push(edge.source());
                        }
                    }
                }
            }
        }
        return live;
    }
}
