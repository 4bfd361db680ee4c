package dev.unstack.translator.lift;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.text.IrParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Builds SSA from verified bytecode by abstract interpretation. Loads, stores, constants and stack shuffles only move
 * values about in a symbolic frame, so they leave nothing behind. A block gets a parameter for each live slot on which
 * its edges differ. A loop header has not seen all its edges, so it guesses generously and is pruned afterwards.
 */
public final class Lifter {
    /** Nested subroutines multiply. Real methods stay under a thousand copies. */
    private static final int MAX_SUBROUTINE_BLOCKS = 100_000;

    private static final Comparator<Join> BYTECODE_ORDER = new Comparator<>() {
        @Override
        public int compare(Join first, Join second) {
            if (first.context != second.context) {
                return first.context - second.context;
            }
            int byStart = first.source.start - second.source.start;
            return byStart != 0 ? byStart : first.source.end - second.source.end;
        }
    };

    private final Function function;
    private final Bytecode code;
    private final BytecodeGraph graph;
    private final LocalSlots localSlots;
    private final @Nullable Subroutines subroutines;
    private final Join[] joinByRank;
    private final Map<Long, Join> joinsInSubroutines = new HashMap<>();
    private final List<Join> joins = new ArrayList<>();
    private final PriorityQueue<Join> pending = new PriorityQueue<>();
    private final boolean keepsMoves;
    private boolean callsInLoops;
    private int[] slotById = {};

    private Lifter(MethodInfo method, boolean keepsMoves) {
        this.keepsMoves = keepsMoves;
        function = new Function(method);
        code = method.requireCode();
        graph = new BytecodeGraph(method);
        localSlots = new LocalSlots(method, graph);
        subroutines = graph.hasSubroutines() ? new Subroutines() : null;
        joinByRank = new Join[graph.reversePostorder().size()];
    }

    /**
     * The SSA form of a method that has code. Code that no path reaches is left out. A method that was written in IR is
     * given back as it was written.
     */
    public static Function lift(MethodInfo method) {
        String written = method.writtenIr();
        return written != null ? IrParser.parseBody(method, written) : new Lifter(method, false).run();
    }

    /**
     * As {@link #lift}, with a call that does nothing at the head of each loop. An exception that another thread causes
     * (JVMS 2.10) can wait for that call, and from there it finds the handlers.
     */
    public static Function liftStoppable(MethodInfo method) {
        Lifter lifter = new Lifter(method, false);
        lifter.callsInLoops = true;
        return lifter.run();
    }

    boolean callsInLoops() {
        return callsInLoops;
    }

    /** The naive form of a method that has code, for {@code -O0}. */
    public static SlotForm liftWithMoves(MethodInfo method) {
        Lifter lifter = new Lifter(method, true);
        Function function = lifter.run();
        return new SlotForm(function, Arrays.copyOf(lifter.slotById, function.variableLimit()));
    }

    private Function run() {
        // Two slots to spare, which a swap passes through.
        Frame frame = new Frame(code.maxLocals(), code.maxStack() + 2);
        int slot = 0;
        for (Parameter parameter : function.entry().parameters()) {
            parameter.setName(code.localName(slot, 0));
            frame.set(slot, keepIn(slot, parameter));
            slot += parameter.type().slots();
        }
        BlockLifter blockLifter = new BlockLifter(this, function, frame);
        BytecodeBlock first = graph.blockAt(0);
        if (expectsLateEdges(first)) {
            function.entry().jump(originAt(0), edgeTo(first, frame.snapshot(), null));
        } else {
            joins.add(new Join(first, 0, function.entry()));
            blockLifter.lift(joins.get(0));
        }
        while (!pending.isEmpty()) {
            Join join = pending.remove();
            join.open(frame, this);
            blockLifter.lift(join);
        }
        restoreBytecodeOrder();
        function.pruneParameters();
        return function;
    }

    private void restoreBytecodeOrder() {
        joins.sort(BYTECODE_ORDER);
        List<Block> layout = new ArrayList<>(function.blockLimit());
        if (joins.get(0).block() != function.entry()) {
            layout.add(function.entry());
        }
        for (Join join : joins) {
            for (int i = 0; i < join.blocks.size(); i++) {
                layout.add(join.blocks.get(i));
            }
        }
        function.setLayout(layout);
    }

    /** An edge that carries a frame, which must not change afterwards, to a block. */
    Edge edgeTo(BytecodeBlock target, Frame frame, Edge.@Nullable Catch catches) {
        int context = subroutines == null ? 0 : subroutines.contextOf(target, frame);
        long key = (long) context << Integer.SIZE | target.rank;
        Join join = context == 0 ? joinByRank[target.rank] : joinsInSubroutines.get(key);
        if (join == null) {
            join = new Join(target, context, function.newBlock());
            joins.add(join);
            pending.add(join);
            if (context == 0) {
                joinByRank[target.rank] = join;
            } else if (joinsInSubroutines.size() < MAX_SUBROUTINE_BLOCKS) {
                joinsInSubroutines.put(key, join);
            } else {
                throw new IllegalArgumentException(
                        "its subroutines unfold to more than " + MAX_SUBROUTINE_BLOCKS + " blocks");
            }
        }
        return join.edgeFrom(frame, catches);
    }

    /** Whether edges may still arrive after a block has been lifted. */
    boolean expectsLateEdges(BytecodeBlock block) {
        return block.isReentered || subroutines != null;
    }

    /** A new set of the slots for which such an edge may bring a new value, given the top of the stack. */
    BitSet slotsThatMayChange(BytecodeBlock block, int top) {
        if (!expectsLateEdges(block)) {
            return new BitSet();
        }
        BitSet slots = subroutines == null ? localSlots.changedAround(block) : (BitSet) block.liveIn.clone();
        slots.set(code.maxLocals(), top);
        return slots;
    }

    boolean isRuntimeValue(Value value) {
        return subroutines == null || !subroutines.isReturnAddress(value);
    }

    Parameter newParameter(Join join, int slot, ValueType type) {
        Parameter parameter = join.block().addParameter(type);
        parameter.setName(slot < code.maxLocals() ? code.localName(slot, join.source.start) : null);
        return keepIn(slot, parameter);
    }

    boolean keepsMoves() {
        return keepsMoves;
    }

    /** Notes the slot that a variable is born in, if moves are kept. */
    <V extends Variable> V keepIn(int slot, V variable) {
        if (keepsMoves) {
            if (variable.id() >= slotById.length) {
                slotById = Arrays.copyOf(slotById, 2 * variable.id() + 1);
            }
            slotById[variable.id()] = slot;
        }
        return variable;
    }

    Value newReturnAddress(int returnOffset) {
        return requireSubroutines().newReturnAddress(returnOffset);
    }

    BytecodeBlock returnSite(Value address) {
        return graph.blockAt(requireSubroutines().returnOffset(address));
    }

    private Subroutines requireSubroutines() {
        if (subroutines == null) {
            throw new IllegalArgumentException("the bytecode does not verify: it has a ret but no jsr");
        }
        return subroutines;
    }

    Origin originAt(int offset) {
        return new Origin(function.method(), offset, code.lineAt(offset), null);
    }
}
