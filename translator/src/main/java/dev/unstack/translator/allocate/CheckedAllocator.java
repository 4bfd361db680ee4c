package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.analysis.IrChecker;
import dev.unstack.translator.analysis.Uses;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Holds an allocator to its contract. The symbolic checker compares the code with the function as the allocator left
 * it, so this first makes sure that the allocator has only added copies to that function.
 *
 * @param allocator the one that is not trusted
 */
public record CheckedAllocator(Allocator allocator) implements Allocator {
    @Override
    public Allocation allocate(Function function, int registers) {
        Map<Instruction, Value[]> operands = new LinkedHashMap<>();
        for (Block block : function.blocks()) {
            block.instructions().forEach(instruction -> operands.put(instruction, instruction.operands()));
        }
        int firstNewId = function.variableLimit();
        Allocation allocation = Objects.requireNonNull(allocator.allocate(function, registers), "no allocation");
        IrChecker.check(function);
        operands.forEach((instruction, before) -> checkReads(instruction, before, firstNewId, function));
        checkPlaces(function, allocation, firstNewId);
        return allocation;
    }

    private static void checkReads(Instruction instruction, Value[] before, int firstNewId, Function function) {
        if (!instruction.isPlaced()) {
            if (instruction.opcode() != Opcode.MOVE && instruction.opcode() != Opcode.GOTO) {
                throw new InvalidIrException(
                        function.entry(),
                        null,
                        "the allocator removed " + instruction.opcode().mnemonic());
            }
            return;
        }
        for (int i = 0; i < before.length; i++) {
            Value read = original(instruction.operand(i));
            boolean joinsCopies = read instanceof Parameter parameter && parameter.id() >= firstNewId;
            if (!joinsCopies && !read.equals(original(before[i].current()))) {
                throw new InvalidIrException(
                        instruction.block(),
                        instruction,
                        "operand " + (i + 1) + " should be " + before[i] + " or a copy of it, but is " + read);
            }
        }
    }

    private static Value original(Value copy) {
        Value value = copy;
        while (value instanceof Instruction move && move.opcode() == Opcode.MOVE) {
            value = move.operand(0);
        }
        return value;
    }

    private static void checkPlaces(Function function, Allocation allocation, int firstNewId) {
        int slot = 0;
        for (Parameter parameter : function.entry().parameters()) {
            if (allocation.registerOf(parameter) != slot) {
                throw fault(parameter, "arrives in place " + slot + ", not " + allocation.registerOf(parameter));
            }
            slot += parameter.type().slots();
        }
        Uses uses = Uses.of(function);
        for (Variable variable : function.variables()) {
            Opcode opcode = variable instanceof Instruction instruction ? instruction.opcode() : Opcode.MOVE;
            if (variable.id() >= firstNewId && opcode != Opcode.MOVE) {
                throw fault(variable, "is new, but an allocator may add only moves");
            }
            int place = allocation.registerOf(variable);
            boolean isDiscarded = place == Allocation.NO_REGISTER && opcode.isInvoke() && !uses.isUsed(variable);
            if (!isDiscarded && (place < 0 || place >= allocation.registerCount())) {
                throw fault(
                        variable, place == Allocation.NO_REGISTER ? "has no place" : "has a place outside the frame");
            }
        }
    }

    private static InvalidIrException fault(Variable variable, String problem) {
        Instruction at = variable instanceof Instruction instruction ? instruction : null;
        return new InvalidIrException(variable.block(), at, variable + " " + problem);
    }
}
