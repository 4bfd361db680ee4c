package dev.unstack.translator.machine;

import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Clears accumulator code of the stores and registers that it has turned out not to need. */
final class Sweeping {
    private Sweeping() {}

    static RegisterCode withoutDeadStores(RegisterCode code) {
        List<List<RegisterInstruction>> kept = new ArrayList<>();
        for (int index = 0; index < code.instructions().size(); index++) {
            RegisterInstruction instruction = code.instructions().get(index);
            Register result = instruction.result();
            boolean isDead = result != null
                    && instruction.opcode() == Opcode.MOVE
                    && code.isAccumulator(instruction.operand(0))
                    && code.liveBefore(index + 1).stream().noneMatch(live -> live.number() == result.number());
            kept.add(isDead ? List.of() : List.of(instruction));
        }
        return code.replacing(kept, code.registerCount(), register -> register);
    }

    /** Renumbers the registers that are in use, in their order, so that the frame has no others. */
    static RegisterCode withoutIdleRegisters(RegisterCode code) {
        BitSet used = new BitSet();
        used.set(0, code.parameterSlots());
        used.set(code.registerCount() - 1);
        code.handlers().forEach(handler -> used.set(handler.register()));
        for (RegisterInstruction instruction : code.instructions()) {
            Register result = instruction.result();
            if (result != null) {
                used.set(result.number());
            }
        }
        int[] numbers = used.stream().toArray();
        IntUnaryOperator renumbering = register -> Arrays.binarySearch(numbers, register);
        List<List<RegisterInstruction>> renumbered = new ArrayList<>();
        for (RegisterInstruction instruction : code.instructions()) {
            Register result = instruction.result();
            List<Operand> operands = instruction.operands().stream()
                    .map(operand -> operand instanceof Register register ? renumbered(register, renumbering) : operand)
                    .toList();
            renumbered.add(
                    List.of(instruction.with(result == null ? null : renumbered(result, renumbering), operands)));
        }
        return code.replacing(renumbered, numbers.length, renumbering);
    }

    private static Register renumbered(Register register, IntUnaryOperator renumbering) {
        return new Register(renumbering.applyAsInt(register.number()), register.type(), register.name());
    }
}
