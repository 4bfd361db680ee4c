package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.Decoder;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.pass.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the interpreter has seen of branches and receivers, in the methods of one class loader. Only the profiled copy
 * of a nearly hot method has probes, so other code pays nothing. The copies of an inlined method add up.
 */
final class RecordedProfile implements Profile {
    /** A bytecode, wherever it has been inlined. */
    private record Place(MethodInfo method, int offset) {
        Place(Origin origin) {
            this(origin.method(), origin.offset());
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Place that && method == that.method && offset == that.offset;
        }

        @Override
        public int hashCode() {
            return 31 * System.identityHashCode(method) + offset;
        }
    }

    /** The counters on the two edges of a branch, as its bytecode has them. */
    private record Edges(Operation taken, Operation notTaken) {}

    private final Map<Place, List<Edges>> branches = new HashMap<>();
    private final Map<Place, ReceiverCounts> receivers = new HashMap<>();

    /** Adds probes to code that has not run yet, links it, and returns its first operation. */
    synchronized Operation instrument(RegisterMethod code) {
        List<RegisterInstruction> instructions = code.registerCode().instructions();
        Set<Origin> watched = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int index = 0; index < instructions.size(); index++) {
            RegisterInstruction instruction = instructions.get(index);
            // The guards of an inlined call share its origin, and the first of them sees every receiver.
            if (dispatches(instruction)
                    && instruction.operand(0) instanceof Register receiver
                    && watched.add(instruction.origin())) {
                watchReceiver(code, index, receiver.number(), new Place(instruction.origin()));
            }
        }
        Operation entry = Decoder.link(code);
        for (int index = 0; index < instructions.size(); index++) {
            RegisterInstruction instruction = instructions.get(index);
            if (instruction.opcode().isConditional() && !dispatches(instruction)) {
                countEdges(code.operation(index), instruction);
            }
        }
        return entry;
    }

    private static boolean dispatches(RegisterInstruction instruction) {
        return switch (instruction.opcode()) {
            case INVOKEVIRTUAL, INVOKEINTERFACE, IF_SELECTS, IF_NOT_SELECTS -> true;
            default -> false;
        };
    }

    private void watchReceiver(RegisterMethod code, int index, int register, Place place) {
        ReceiverCounts counts = receivers.computeIfAbsent(place, unused -> new ReceiverCounts());
        Operation probe = Operation.probe(code, index, Operation.COUNTDOWN, counts);
        probe.b = register;
        code.insert(probe);
    }

    private void countEdges(Operation branch, RegisterInstruction instruction) {
        branch.target = counterBefore(branch.target, branch);
        branch.next = counterBefore(branch.next, branch);
        branches.computeIfAbsent(new Place(instruction.origin()), unused -> new ArrayList<>())
                .add(
                        instruction.isInverted()
                                ? new Edges(branch.next, branch.target)
                                : new Edges(branch.target, branch.next));
    }

    private static Operation counterBefore(Operation successor, Operation branch) {
        return Operation.counter(branch.code, branch.index, successor);
    }

    @Override
    public synchronized long branchCount(Origin branch, boolean taken) {
        long count = 0;
        for (Edges edges : branches.getOrDefault(new Place(branch), List.of())) {
            count += (taken ? edges.taken : edges.notTaken).timesCounted();
        }
        return count;
    }

    @Override
    public synchronized List<Receiver> receivers(Origin call) {
        ReceiverCounts counts = receivers.get(new Place(call));
        return counts == null ? List.of() : counts.mostFrequentFirst();
    }
}
