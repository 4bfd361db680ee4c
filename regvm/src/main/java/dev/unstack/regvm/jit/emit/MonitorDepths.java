package dev.unstack.regvm.jit.emit;

import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * How many monitors a method holds before each instruction. HotSpot compiles a method only if that is the same on
 * every path and is zero on every way out, as it is in what javac writes.
 */
final class MonitorDepths {
    private static final int UNKNOWN = -1;

    private final FlowGraph graph;
    private final int[] depths;
    private final IntArrayList pending = new IntArrayList();

    MonitorDepths(FlowGraph graph) {
        this.graph = graph;
        this.depths = new int[graph.size()];
        Arrays.fill(depths, UNKNOWN);
        reach(0, 0);
        while (pending.notEmpty()) {
            visit(pending.removeAtIndex(pending.size() - 1));
        }
    }

    int before(int index) {
        return depths[index];
    }

    private void visit(int index) {
        RegisterInstruction instruction = graph.instruction(index);
        Opcode opcode = instruction.opcode();
        int depth = depths[index];
        boolean mayLeave = opcode == Opcode.RETURN || (instruction.canThrow() && !catchesAll(index));
        require(depth == 0 ? opcode != Opcode.MONITOREXIT : !mayLeave);
        int[] successors = graph.successors(index);
        int change = opcode == Opcode.MONITORENTER ? 1 : opcode == Opcode.MONITOREXIT ? -1 : 0;
        for (int i = 0; i < successors.length; i++) {
            reach(successors[i], i == 0 ? depth + change : depth);
        }
    }

    private boolean catchesAll(int index) {
        for (RegisterHandler handler : graph.handlers(index)) {
            if (FlowGraph.catchesAll(handler)) {
                return true;
            }
        }
        return false;
    }

    private void reach(int index, int depth) {
        if (depths[index] == UNKNOWN) {
            depths[index] = depth;
            pending.add(index);
        }
        require(depths[index] == depth);
    }

    private static void require(boolean isNested) {
        if (!isNested) {
            throw new NotCompilableException("its monitors are not nested");
        }
    }
}
