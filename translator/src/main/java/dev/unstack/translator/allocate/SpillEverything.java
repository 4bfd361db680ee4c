package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Variable;
import java.util.List;
import java.util.Map;

/**
 * The simplest allocator that is right: every value has a spill slot of its own, and is in a register only for the one
 * instruction that reads or writes it. Other allocators are scored against it.
 */
public record SpillEverything() implements Allocator {
    @Override
    public Allocation allocate(Function function, int registers) {
        Map<Variable, Integer> places = Spilling.copyParameters(function);
        int nextSlot = Math.max(registers, function.method().parameterSlots());
        List<Variable> rest = function.variables().stream()
                .filter(variable -> !places.containsKey(variable))
                .toList();
        for (Variable spilled : Spilling.spill(function, rest)) {
            places.put(spilled, nextSlot++);
        }
        for (Block block : function.blocks()) {
            int reloads = 0;
            for (Instruction instruction : block.instructions()) {
                if (instruction.hasResult() && !places.containsKey(instruction)) {
                    places.put(instruction, instruction.opcode() == Opcode.MOVE ? reloads++ : 0);
                }
                reloads = instruction.opcode() == Opcode.MOVE ? reloads : 0;
            }
        }
        return Allocation.of(function, places);
    }
}
