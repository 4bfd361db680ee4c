package dev.unstack.translator.machine;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.BinPacking;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.code.Addressing;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * A machine with an accumulator beside its registers, like V8's Ignition. Each operation takes one operand from it, if
 * it has any, and leaves its result there. Moves load it, store it, or go from register to register.
 */
record Accumulator() implements RegisterMachine {
    @Override
    public String name() {
        return "accumulator";
    }

    @Override
    public Addressing addressing() {
        return new Addressing(Integer.MAX_VALUE, false, true);
    }

    @Override
    public Allocation allocate(Function function, LoopDepths depths) {
        Chaining.run(function);
        return BinPacking.allocate(function, depths);
    }

    @Override
    public RegisterCode rewrite(RegisterCode code) {
        return Sweeping.withoutIdleRegisters(Sweeping.withoutDeadStores(AccumulatorLoads.addTo(code)));
    }

    @Override
    public @Nullable String ruleBrokenBy(RegisterInstruction instruction, RegisterCode code) {
        if (instruction.opcode() == Opcode.MOVE) {
            return null;
        } else if (instruction.resultType() != ValueType.VOID && !code.isAccumulator(instruction.result())) {
            return "a result must go to the accumulator";
        }
        long reads = instruction.operands().stream().filter(code::isAccumulator).count();
        return reads == Math.min(instruction.operandCount(), 1) ? null : "one operand must come from the accumulator";
    }
}
