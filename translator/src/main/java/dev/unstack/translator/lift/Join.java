package dev.unstack.translator.lift;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Where the edges into one bytecode block meet, and slots on which they may differ become block parameters. */
final class Join implements Comparable<Join> {
    private static final Value[] NO_ARGUMENTS = {};

    final BytecodeBlock source;
    final int context;
    /** The IR blocks that the bytecode block becomes. There are several when its handlers must see a local change. */
    final List<Block> blocks = new ArrayList<>(1);

    private final List<Edge> earlyEdges = new ArrayList<>(2);
    private final List<Frame> earlyFrames = new ArrayList<>(2);
    private final IntArrayList parameterSlots = new IntArrayList(0);
    private boolean isOpened;

    Join(BytecodeBlock source, int context, Block block) {
        this.source = source;
        this.context = context;
        blocks.add(block);
    }

    Block block() {
        return blocks.get(0);
    }

    /** An edge to this join. If the join is not yet open, the edge gets its arguments when it is. */
    Edge edgeFrom(Frame frame, Edge.@Nullable Catch catches) {
        Edge edge = new Edge(catches, block(), argumentsFrom(frame));
        if (!isOpened) {
            earlyEdges.add(edge);
            earlyFrames.add(frame);
        }
        return edge;
    }

    /** Decides the parameters, and sets the frame to what the block starts with. */
    void open(Frame frame, Lifter lifter) {
        isOpened = true;
        frame.restore(earlyFrames.get(0));
        if (earlyFrames.size() > 1 || lifter.expectsLateEdges(source)) {
            BitSet slots = lifter.slotsThatMayChange(source, frame.top());
            for (int i = 1; i < earlyFrames.size(); i++) {
                frame.markDifferences(earlyFrames.get(i), source, slots);
            }
            for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
                Value first = frame.get(slot);
                if (first != null && lifter.isRuntimeValue(first)) {
                    parameterSlots.add(slot);
                    frame.set(slot, lifter.newParameter(this, slot, first.type()));
                }
            }
            for (int i = 0; i < earlyEdges.size(); i++) {
                earlyEdges.get(i).setArguments(argumentsFrom(earlyFrames.get(i)));
            }
        }
        earlyFrames.clear();
    }

    private Value[] argumentsFrom(Frame frame) {
        if (parameterSlots.isEmpty()) {
            return NO_ARGUMENTS;
        }
        Value[] arguments = new Value[parameterSlots.size()];
        for (int i = 0; i < arguments.length; i++) {
            Value value = frame.get(parameterSlots.get(i));
            ValueType type = block().parameters().get(i).type();
            // Around subroutines a slot can look live and not be. Nothing reads it, so any value will do.
            arguments[i] = value != null && value.type() == type ? value : Literal.zero(type);
        }
        return arguments;
    }

    /** The order of lifting: in reverse postorder, every edge but those that close a cycle arrives early. */
    @Override
    public int compareTo(Join other) {
        return source.rank != other.source.rank ? source.rank - other.source.rank : context - other.context;
    }
}
