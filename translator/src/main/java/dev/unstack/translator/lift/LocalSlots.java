package dev.unstack.translator.lift;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds where local slots are live and which can change in a loop, so that few needless parameters are made. */
final class LocalSlots {
    private final BitSet assigned = new BitSet();
    private final BitSet reassigned = new BitSet();
    private @Nullable BytecodeLoops loops;

    /** Fills in {@link BytecodeBlock#liveIn} as well. */
    LocalSlots(MethodInfo method, BytecodeGraph graph) {
        List<BytecodeBlock> blocks = graph.reversePostorder();
        if (blocks.size() == 1 && !blocks.get(0).isReentered) {
            return;
        }
        assigned.set(0, method.parameterSlots());
        BitSet[] written = new BitSet[blocks.size()];
        boolean hasCycle = false;
        for (BytecodeBlock block : blocks) {
            written[block.rank] = scan(method.requireCode(), block);
            hasCycle |= block.isReentered;
        }
        boolean changed = sweep(blocks, written);
        loops = hasCycle ? BytecodeLoops.find(blocks, written) : null;
        if (loops != null) {
            loops.spreadInvariantLocals();
        }
        while (changed && hasCycle) {
            changed = sweep(blocks, written);
        }
    }

    /**
     * The live locals to which an edge that closes a cycle may bring a new value. If only one place gives a slot its
     * value, all paths agree on it wherever it is live.
     */
    BitSet changedAround(BytecodeBlock header) {
        BitSet changed = (BitSet) header.liveIn.clone();
        changed.and(reassigned);
        if (loops != null) {
            changed.and(loops.writtenIn(header));
        }
        return changed;
    }

    private BitSet scan(Bytecode code, BytecodeBlock block) {
        BitSet written = new BitSet();
        for (int offset = block.start; offset < block.end; offset = code.next(offset)) {
            int operation = code.operation(offset);
            boolean loads = (operation >= Opcodes.ILOAD && operation <= Opcodes.ALOAD) || operation == Opcodes.RET;
            boolean stores = operation >= Opcodes.ISTORE && operation <= Opcodes.ASTORE;
            if ((loads || operation == Opcodes.IINC) && !written.get(code.localSlot(offset))) {
                block.liveIn.set(code.localSlot(offset));
            }
            if (stores || operation == Opcodes.IINC) {
                int slot = code.localSlot(offset);
                written.set(slot);
                reassigned.set(slot, assigned.get(slot));
                assigned.set(slot);
            }
        }
        return written;
    }

    private static boolean sweep(List<BytecodeBlock> blocks, BitSet[] written) {
        boolean changed = false;
        BitSet live = new BitSet();
        for (int rank = blocks.size() - 1; rank >= 0; rank--) {
            BytecodeBlock block = blocks.get(rank);
            live.clear();
            for (int i = 0; i < block.successors.size(); i++) {
                live.or(block.successors.get(i).liveIn);
            }
            live.andNot(written[rank]);
            for (int i = 0; i < block.covers.size(); i++) {
                live.or(block.covers.get(i).landing().liveIn);
            }
            live.andNot(block.liveIn);
            changed |= !live.isEmpty();
            block.liveIn.or(live);
        }
        return changed;
    }
}
