package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.link.HostClass;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Pairs the allocation of a JDK object with the call of its constructor, so that both can be written as javac writes
 * them. The allocation then waits until the call. An object that is not paired is allocated bare, and its constructor
 * is run through a handle.
 */
final class Constructions {
    private final FlowGraph graph;
    private final Resolver resolver;
    private final BitSet isPaired = new BitSet();

    Constructions(FlowGraph graph, Resolver resolver) {
        this.graph = graph;
        this.resolver = resolver;
        for (int index = 0; index < graph.size(); index++) {
            RegisterInstruction instruction = graph.instruction(index);
            Register object = instruction.result();
            if (instruction.opcode() == Opcode.NEW
                    && object != null
                    && resolver.instantiable(instruction) instanceof HostClass type
                    && type.isInitialised()) {
                pair(index, object.number());
            }
        }
    }

    /** Whether an instruction is the allocation or a constructor call of a pair. */
    boolean isPaired(int index) {
        return isPaired.get(index);
    }

    /** The object must reach nothing but constructor calls, and nothing else may reach those in its register. */
    private void pair(int allocation, int register) {
        var calls = new BitSet();
        Map<Integer, Integer> arrivals = new HashMap<>();
        IntArrayList pending = IntArrayList.newListWith(allocation + 1);
        while (pending.notEmpty()) {
            int index = pending.removeAtIndex(pending.size() - 1);
            if (!graph.isLiveBefore(index, register) || arrivals.merge(index, 1, Integer::sum) > 1) {
                continue;
            }
            if (graph.reads(index, register) > 0) {
                if (!isPlainConstructorCall(index, register)) {
                    return;
                }
                calls.set(index);
            } else if (graph.writes(index, register)) {
                return;
            } else {
                pending.addAll(graph.successors(index));
            }
        }
        if (arrivals.entrySet().stream().allMatch(it -> it.getValue() == graph.predecessorCount(it.getKey()))) {
            isPaired.set(allocation);
            isPaired.or(calls);
        }
    }

    private boolean isPlainConstructorCall(int index, int register) {
        RegisterInstruction instruction = graph.instruction(index);
        if (instruction.opcode() != Opcode.INVOKESPECIAL
                || !instruction.symbol().method().isConstructor()
                || !(instruction.operand(0) instanceof Register receiver && receiver.number() == register)
                || graph.reads(index, register) > 1) {
            return false;
        }
        Call call = resolver.call(instruction);
        return call != null && resolver.plainParameters(instruction, call) != null;
    }
}
