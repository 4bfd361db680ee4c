package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.BranchCounts;
import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Parameter;
import java.util.List;

/**
 * Allocates a fixed number of registers by priority, as Chow and Hennessy do ("The Priority-Based Coloring Approach to
 * Register Allocation", 1990). Coalesced groups choose in order of the moves that a register saves them, weighed
 * against how long they occupy it. Those that find none are {@link Splitter split}, and all choose again.
 *
 * <p>It ends, because splitting ends in variables that live from one operation to the next. Those choose first, and
 * there are never more of them at once than an operation has operands, or the registers have parameters.
 */
public record PriorityAllocator() implements Allocator {

    @Override
    public Allocation allocate(Function function, int registers) {
        LoopDepths depths = new LoopDepths(function);
        Allocation unlimited = BinPacking.allocate(function, depths);
        if (unlimited.registerCount() <= registers) {
            return unlimited;
        }
        Dominators dominators = Dominators.of(function);
        Frequencies frequencies = new Frequencies(function, depths.loops(), BranchCounts.UNKNOWN);
        Splitter splitter = new Splitter(function, dominators, depths.loops(), frequencies);
        UseTimes uses = new UseTimes(function);
        int slot = 0;
        for (Parameter parameter : function.entry().parameters()) {
            if (slot >= registers) {
                splitter.putInSlot(parameter, uses);
            }
            slot += parameter.type().slots();
        }
        List<Edge> edges = Groups.edgesByHeat(function, depths);
        while (true) {
            Colouring colouring = new Colouring(function, edges, frequencies, splitter);
            if (colouring.colourOrSplit(registers)) {
                return colouring.allocation(registers);
            }
        }
    }
}
