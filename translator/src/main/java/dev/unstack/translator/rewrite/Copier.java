package dev.unstack.translator.rewrite;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import org.jspecify.annotations.Nullable;

/** Copies instructions and edges, within a function or from one to another, and keeps track of what stands for what. */
public final class Copier {
    private final Function destination;
    private final @Nullable Origin call;
    private final Value[] values;
    private final Block[] blocks;

    /** Prepares to copy. If {@code call} is given, the copies have been inlined there. */
    public Copier(Function source, Function destination, @Nullable Origin call) {
        this.destination = destination;
        this.call = call;
        values = new Value[source.variableLimit()];
        blocks = new Block[source.blockLimit()];
    }

    public void map(Variable original, Value copy) {
        values[original.id()] = copy;
    }

    public void map(Block original, Block copy) {
        blocks[original.id()] = copy;
    }

    /** What stands for a value in the copy: the value itself, unless it has been mapped. */
    public Value valueFor(Value original) {
        Value copy =
                original instanceof Variable variable && variable.id() < values.length ? values[variable.id()] : null;
        return copy != null ? copy.current() : original;
    }

    public Block blockFor(Block original) {
        Block copy = original.id() < blocks.length ? blocks[original.id()] : null;
        return copy != null ? copy : original;
    }

    Origin originFor(Origin original) {
        return call == null ? original : original.inlinedAt(call);
    }

    /** A copy of an instruction, in no block yet. Later copies use it in place of the original. */
    public Instruction copy(Instruction original) {
        Instruction copy = destination.newInstruction(
                original.opcode(), original.symbol(), originFor(original.origin()), valuesFor(original.operands()));
        copy.setName(original.name());
        map(original, copy);
        return copy;
    }

    /** Fills an empty block with copies of the instructions and edges of another. */
    public void copyContents(Block original, Block copy) {
        Instruction terminator = original.terminator();
        for (Instruction at = original.first(); at != null && at != terminator; at = at.next()) {
            copy.append(copy(at));
        }
        Edge[] edges = new Edge[original.successors().size()];
        for (int i = 0; i < edges.length; i++) {
            edges[i] = copy(original.successors().get(i));
        }
        copy.terminate(copy(terminator), edges);
        for (int i = 0; i < original.handlers().size(); i++) {
            copy.addHandler(copy(original.handlers().get(i)));
        }
    }

    private Edge copy(Edge original) {
        Edge.Catch catches = original.catches();
        return new Edge(
                catches == null ? null : new Edge.Catch(catches.className(), originFor(catches.origin())),
                blockFor(original.target()),
                valuesFor(original.arguments()));
    }

    private Value[] valuesFor(Value[] originals) {
        for (int i = 0; i < originals.length; i++) {
            originals[i] = valueFor(originals[i]);
        }
        return originals;
    }
}
