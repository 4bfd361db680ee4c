package dev.unstack.verifier.faulty;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.translator.text.IrPrinter;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An optimisation with a mistake that compilers have really made. It leaves valid IR, so only running it tells. */
public record FaultyPass(String name, BiConsumer<Function, PassContext> transformation) implements Pass {
    public static List<FaultyPass> all() {
        return Stream.of(ArithmeticMistakes.ALL, ControlMistakes.ALL, MemoryMistakes.ALL)
                .flatMap(List::stream)
                .toList();
    }

    public static FaultyPass named(String name) {
        return all().stream().filter(pass -> pass.name.equals(name)).findFirst().orElseThrow();
    }

    static FaultyPass perBlock(String name, BiConsumer<Block, PassContext> rule) {
        return new FaultyPass(
                name, (function, context) -> function.blocks().forEach(block -> rule.accept(block, context)));
    }

    static FaultyPass perInstruction(String name, Consumer<Instruction> rule) {
        return perBlock(name, (block, context) -> block.instructions().forEach(rule));
    }

    static boolean is(Value value, Opcode... opcodes) {
        return value instanceof Instruction instruction && List.of(opcodes).contains(instruction.opcode());
    }

    static Instruction insertBefore(Instruction place, Opcode opcode, Value... operands) {
        Instruction made = place.block().function().newInstruction(opcode, Symbol.NONE, place.origin(), operands);
        made.moveBefore(place);
        return made;
    }

    static void rewrite(Instruction instruction, Opcode opcode, Value... operands) {
        instruction.replaceWith(insertBefore(instruction, opcode, operands));
    }

    @Override
    public boolean run(Function function, PassContext context) {
        String before = IrPrinter.print(function);
        transformation.accept(function, context);
        function.removeUnreachableBlocks();
        return !IrPrinter.print(function).equals(before);
    }

    @Override
    public String toString() {
        return name;
    }
}
