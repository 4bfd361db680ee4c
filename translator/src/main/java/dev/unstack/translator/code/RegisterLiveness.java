package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The live registers before each instruction, found by walking back from every read until a write is met. */
final class RegisterLiveness {
    private static final int NO_REGISTER = -1;

    private final List<List<Register>> live = new ArrayList<>();

    /** Follows the registers that hold references, and the others only if asked to. */
    RegisterLiveness(RegisterCode code, boolean includesNumbers) {
        List<RegisterInstruction> instructions = code.instructions();
        IntArrayList[] entries = entries(code);
        IntArrayList[] readers = newLists(code.registerCount());
        for (int index = 0; index < instructions.size(); index++) {
            live.add(new ArrayList<>());
            for (Operand operand : instructions.get(index).operands()) {
                if (operand instanceof Register register
                        && (includesNumbers || register.type() == ValueType.REFERENCE)) {
                    readers[register.number()].add(index);
                }
            }
        }
        for (int number = 0; number < readers.length; number++) {
            for (int i = 0; i < readers[number].size(); i++) {
                int reader = readers[number].get(i);
                spread(readBy(instructions.get(reader), number), reader, entries);
            }
        }
    }

    List<Register> before(int index) {
        return Collections.unmodifiableList(live.get(index));
    }

    /** For each instruction, pairs of an instruction that leads to it and the register written on the way. */
    private static IntArrayList[] entries(RegisterCode code) {
        List<RegisterInstruction> instructions = code.instructions();
        IntArrayList[] entries = newLists(instructions.size());
        for (int index = 0; index < instructions.size(); index++) {
            RegisterInstruction instruction = instructions.get(index);
            Register result = instruction.result();
            if (instruction.fallsThrough()) {
                entries[index + 1].with(index, result == null ? NO_REGISTER : result.number());
            }
            for (int target : instruction.targets) {
                entries[target].with(index, NO_REGISTER);
            }
        }
        for (RegisterHandler handler : code.handlers()) {
            for (int index = handler.start(); index < handler.end(); index++) {
                if (instructions.get(index).canThrow()) {
                    entries[handler.target()].with(index, handler.register());
                }
            }
        }
        return entries;
    }

    private static IntArrayList[] newLists(int count) {
        IntArrayList[] lists = new IntArrayList[count];
        for (int i = 0; i < count; i++) {
            lists[i] = new IntArrayList(2);
        }
        return lists;
    }

    private static Register readBy(RegisterInstruction instruction, int number) {
        for (Operand operand : instruction.operands()) {
            if (operand instanceof Register register && register.number() == number) {
                return register;
            }
        }
        throw new IllegalArgumentException("r" + number + " is not an operand");
    }

    private void spread(Register register, int reader, IntArrayList[] entries) {
        IntArrayList pending = IntArrayList.newListWith(reader);
        while (pending.notEmpty()) {
            int index = pending.removeAtIndex(pending.size() - 1);
            List<Register> here = live.get(index);
            // Registers are spread in ascending order, so one that is already live here is the last.
            if (here.isEmpty() || here.get(here.size() - 1).number() != register.number()) {
                here.add(register);
                for (int i = 0; i < entries[index].size(); i += 2) {
                    if (entries[index].get(i + 1) != register.number()) {
                        pending.add(entries[index].get(i));
                    }
                }
            }
        }
    }
}
