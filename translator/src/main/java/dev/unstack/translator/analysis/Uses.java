package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Who reads each value of a function, as it stood when this was made. A reader is listed once, in layout order. */
public final class Uses {
    private final Map<Value, List<Instruction>> instructions = new HashMap<>();
    private final Map<Value, List<Edge>> edges = new HashMap<>();

    private Uses(Function function) {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                note(instruction, instruction.operands(), instructions);
            }
            for (int i = 0; i < block.exitCount(); i++) {
                note(block.exit(i), block.exit(i).arguments(), edges);
            }
        }
    }

    /** {@return the uses of a function's values: its variables, mutable or not, and its literals} */
    public static Uses of(Function function) {
        return new Uses(function);
    }

    private static <T> void note(T reader, Value[] values, Map<Value, List<T>> readersByValue) {
        for (Value value : values) {
            List<T> readers = readersByValue.computeIfAbsent(value, unused -> new ArrayList<>(2));
            if (readers.isEmpty() || !readers.get(readers.size() - 1).equals(reader)) {
                readers.add(reader);
            }
        }
    }

    /** {@return the instructions that have a value among their operands} */
    public List<Instruction> instructions(Value value) {
        return Collections.unmodifiableList(instructions.getOrDefault(value, List.of()));
    }

    /** {@return the edges that have a value among their arguments} */
    public List<Edge> edges(Value value) {
        return Collections.unmodifiableList(edges.getOrDefault(value, List.of()));
    }

    /** {@return whether any instruction or edge reads a value} */
    public boolean isUsed(Value value) {
        return instructions.containsKey(value) || edges.containsKey(value);
    }
}
