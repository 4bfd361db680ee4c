package dev.unstack.translator.machine;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.code.Addressing;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** A machine with a fixed number of registers, like Dalvik's 16 or Lua's 255. Other values live in spill slots. */
record LimitedRegisters(int registers, Allocator allocator) implements RegisterMachine {
    /** An array store reads three registers, and one more leaves the allocator something to decide. */
    static final int FEWEST = 4;

    private static final String PREFIX = "register-";

    LimitedRegisters {
        if (registers < FEWEST) {
            throw new IllegalArgumentException("a machine needs at least " + FEWEST + " registers, not " + registers);
        }
    }

    /** The K of a name {@code register-K}, or zero for any other. */
    static int registersIn(String name) {
        return name.matches(PREFIX + "[1-9][0-9]{0,8}") ? Integer.parseInt(name.substring(PREFIX.length())) : 0;
    }

    @Override
    public String name() {
        return PREFIX + registers;
    }

    @Override
    public Addressing addressing() {
        return new Addressing(registers, false, false);
    }

    @Override
    public Allocation allocate(Function function, LoopDepths depths) {
        return allocator.allocate(function, registers);
    }

    @Override
    public @Nullable String ruleBrokenBy(RegisterInstruction instruction, RegisterCode code) {
        Opcode opcode = instruction.opcode();
        boolean namesSlot = code.isSpillSlot(instruction.result())
                || (!opcode.takesArgumentList()
                        && instruction.operands().stream().anyMatch(code::isSpillSlot));
        return namesSlot && opcode != Opcode.MOVE ? "only a move or an argument list may name a spill slot" : null;
    }
}
