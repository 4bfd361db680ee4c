package dev.unstack.translator.machine;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.allocate.TiedOperands;
import dev.unstack.translator.code.Addressing;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Function;
import org.jspecify.annotations.Nullable;

/** A machine whose arithmetic writes its result over its first operand, as x86 and Dalvik's {@code /2addr} forms do. */
record TwoAddress() implements RegisterMachine {
    @Override
    public String name() {
        return "two-address";
    }

    @Override
    public Addressing addressing() {
        return new Addressing(Integer.MAX_VALUE, true, false);
    }

    @Override
    public Allocation allocate(Function function, LoopDepths depths) {
        return TiedOperands.allocate(function, depths);
    }

    @Override
    public @Nullable String ruleBrokenBy(RegisterInstruction instruction, RegisterCode code) {
        Register result = instruction.result();
        boolean obeys = instruction.opcode().category() != Category.ARITHMETIC
                || (result != null
                        && instruction.operand(0) instanceof Register first
                        && first.number() == result.number());
        return obeys ? null : "arithmetic must write its result over its first operand";
    }
}
