package dev.unstack.translator.ssa;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the reads and writes of mutable variables in a block, in the order in which they take effect. */
final class Reads {
    /**
     * One read: an operand of an instruction, or else an argument of an edge.
     *
     * @param instruction the reader, or the terminator that takes the edge; null for a handler edge
     */
    record Read(
            MutableVariable variable,
            Block block,
            @Nullable Instruction instruction,
            @Nullable Edge edge,
            int index) {
        /** What now stands where the variable did. */
        Value value() {
            return edge != null
                    ? edge.argument(index)
                    : Objects.requireNonNull(instruction).operand(index);
        }

        void replaceWith(Value value) {
            if (edge != null) {
                edge.setArgument(index, value);
            } else {
                Objects.requireNonNull(instruction).setOperand(index, value);
            }
        }
    }

    private Reads() {}

    static void walk(Block block, Consumer<Read> onRead, BiConsumer<MutableVariable, Variable> onWrite) {
        for (Edge edge : block.handlers()) {
            reads(edge.arguments(), block, null, edge, onRead);
        }
        for (Parameter parameter : block.parameters()) {
            write(parameter, onWrite);
        }
        for (Instruction instruction : block.instructions()) {
            reads(instruction.operands(), block, instruction, null, onRead);
            write(instruction, onWrite);
        }
        for (Edge edge : block.successors()) {
            reads(edge.arguments(), block, block.terminator(), edge, onRead);
        }
    }

    private static void reads(
            Value[] values, Block block, @Nullable Instruction reader, @Nullable Edge edge, Consumer<Read> onRead) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof MutableVariable variable) {
                onRead.accept(new Read(variable, block, reader, edge, i));
            }
        }
    }

    private static void write(Variable definition, BiConsumer<MutableVariable, Variable> onWrite) {
        MutableVariable variable = definition.assigns();
        if (variable != null) {
            onWrite.accept(variable, definition);
        }
    }
}
