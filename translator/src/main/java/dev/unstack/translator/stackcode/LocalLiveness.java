package dev.unstack.translator.stackcode;

import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Which locals are still needed. Frames wait at few places, so each question is answered by a search of its own. */
final class LocalLiveness {
    private final ScheduledCode code;
    private final Map<Long, Integer> answers = new HashMap<>();

    LocalLiveness(ScheduledCode code) {
        this.code = code;
    }

    synchronized int readerOf(int slot, int index) {
        return answers.computeIfAbsent((long) slot << Integer.SIZE | index, question -> search(slot, index));
    }

    private int search(int slot, int start) {
        BitSet seen = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>();
        pending.add(start);
        while (!pending.isEmpty()) {
            int index = pending.remove();
            StackInstruction instruction = code.instruction(index);
            boolean namesSlot = (instruction instanceof Local local && local.slot() == slot)
                    || (instruction instanceof Increment increment && increment.slot() == slot);
            if (namesSlot && !StackOpcodes.isStore(instruction.opcode())) {
                return index;
            } else if (!namesSlot && !seen.get(index)) {
                seen.set(index);
                pending.addAll(code.successors(index));
                pending.addAll(code.catchers(index));
            }
        }
        return -1;
    }
}
