package dev.unstack.translator.code;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leaves SSA: writes the blocks out in layout order, with registers for variables and moves for edge arguments.
 *
 * <p>The moves of a jump go before it, and those of a fall-through after the branch. A taken branch has no place of its
 * own, so its moves are made ahead of the branch where that harms nothing, and otherwise on a {@link Detours detour}.
 */
final class Emitter {
    private final Function function;
    private final Allocation allocation;
    private final LoopDepths depths;
    private final ReadOnlyList<Block> layout;
    private final int[] layoutIndex;
    private final EdgeMoves moves;
    private final CodeBuffer buffer;
    private final Detours detours;
    private final Tails tails;

    /** The layout index of the block being written. A copy of a tail counts as part of the block that jumps to it. */
    private int position;

    private boolean fallsThrough;

    Emitter(Function function, Allocation allocation, LoopDepths depths, boolean copiesTails) {
        tails = new Tails(function, depths, copiesTails);
        this.function = function;
        this.allocation = allocation;
        this.depths = depths;
        layout = function.blocks();
        layoutIndex = new int[function.blockLimit()];
        for (int i = 0; i < layout.size(); i++) {
            layoutIndex[layout.get(i).id()] = i;
        }
        moves = new EdgeMoves(function, allocation);
        buffer = new CodeBuffer(function.blockLimit(), allocation.registerCount());
        detours = new Detours(buffer);
    }

    RegisterCode emit(Addressing addressing) {
        for (position = 0; position < layout.size(); position++) {
            emitBlock(layout.get(position));
        }
        detours.emitRemaining();
        return buffer.finish(function.method(), addressing);
    }

    private void emitBlock(Block block) {
        if (!fallsThrough) {
            detours.emitInFrontOf(block);
        }
        if (!fallsThrough || tails.hasSeveralWaysInto(block)) {
            moves.forgetEarlyMoves();
        }
        fallsThrough = false;
        buffer.bind(block.id());
        tails.startBlock();
        Block piece = block;
        while (piece != null) {
            piece = emitPiece(piece);
        }
    }

    /** Writes a block or a copy of one. Returns the block that is to be copied next in place of a jump, if any. */
    private @Nullable Block emitPiece(Block block) {
        int start = buffer.size();
        Instruction terminator = block.terminator();
        for (Instruction at = block.first(); at != null && at != terminator; at = at.next()) {
            emitOperation(at);
        }
        Edge onward = emitTerminator(block, terminator);
        Block tail = onward == null ? null : follow(onward, terminator.origin());
        if (block.canThrow()) {
            buffer.protect(handlersOf(block, start));
        }
        return tail;
    }

    private void emitOperation(Instruction instruction) {
        Register result = null;
        if (instruction.hasResult() && allocation.registerOf(instruction) != Allocation.NO_REGISTER) {
            result = moves.register(instruction);
            moves.overwritten(result.number());
        }
        if (instruction.opcode() != Opcode.CATCH) {
            add(instruction, instruction.opcode(), result);
        }
    }

    private RegisterInstruction add(Instruction instruction, Opcode opcode, @Nullable Register result) {
        Operand[] operands = new Operand[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = moves.operand(instruction.operand(i));
        }
        var emitted = new RegisterInstruction(opcode, result, operands, instruction.symbol(), instruction.origin());
        buffer.add(emitted);
        return emitted;
    }

    /** Returns the edge that control takes if it goes on after what has been written, or null if it cannot. */
    private @Nullable Edge emitTerminator(Block block, Instruction terminator) {
        ReadOnlyList<Edge> edges = block.successors();
        if (terminator.opcode() == Opcode.GOTO) {
            return edges.get(0);
        } else if (terminator.opcode().isConditional()) {
            return emitBranch(terminator, edges.get(0), edges.get(1));
        }
        int[] labels = new int[edges.size()];
        for (int i = 0; i < labels.length; i++) {
            List<Move> needed = moves.inSequence(moves.of(edges.get(i)));
            labels[i] = detours.labelFor(edges.get(i).target(), needed, terminator.origin());
        }
        add(terminator, terminator.opcode(), null).targets = labels;
        return null;
    }

    /** Takes an edge from here: by falling through, by a jump, or else by a copy of its target, which it returns. */
    private @Nullable Block follow(Edge edge, Origin origin) {
        List<Move> needed = moves.inSequence(moves.of(edge));
        buffer.addMoves(needed, origin);
        if (!needed.isEmpty()) {
            moves.forgetEarlyMoves();
        }
        fallsThrough = leadsToNext(edge);
        if (!fallsThrough && tails.takesCopy(edge)) {
            return edge.target();
        } else if (!fallsThrough) {
            buffer.addJump(edge.target().id(), origin);
        }
        return null;
    }

    private Edge emitBranch(Instruction branch, Edge whenTrue, Edge whenFalse) {
        boolean inverts = !leadsToNext(whenFalse) && (leadsToNext(whenTrue) || isBetterInline(whenTrue, whenFalse));
        Edge taken = inverts ? whenFalse : whenTrue;
        Edge other = inverts ? whenTrue : whenFalse;
        List<Move> needed = moves.inSequence(moves.of(taken));
        if (!needed.isEmpty() && isBetterEarly(taken, needed) && isHarmlessEarly(needed, branch, other)) {
            buffer.addMoves(needed, branch.origin());
            moves.madeEarly(needed);
            needed = List.of();
        }
        RegisterInstruction emitted = add(branch, inverts ? branch.opcode().negated() : branch.opcode(), null);
        emitted.isInverted = inverts;
        emitted.targets = new int[] {detours.labelFor(taken.target(), needed, branch.origin())};
        return other;
    }

    private boolean leadsToNext(Edge edge) {
        return layoutIndex[edge.target().id()] == position + 1;
    }

    /** When neither edge can fall through, one needs a jump. Let it be the colder, or else the one with moves. */
    private boolean isBetterInline(Edge edge, Edge other) {
        if (edge.source().terminator().opcode() == Opcode.IF_SELECTS) {
            return false;
        } else if (depths.of(edge) != depths.of(other)) {
            return depths.of(edge) < depths.of(other);
        }
        return !moves.of(edge).isEmpty() && moves.of(other).isEmpty();
    }

    /** Early moves also run when the branch is not taken, but a detour may cost a jump when it is. */
    private boolean isBetterEarly(Edge taken, List<Move> needed) {
        if (depths.of(taken) < depths.of(taken.source())) {
            return false;
        }
        int target = layoutIndex[taken.target().id()];
        if (target <= position) {
            return true;
        }
        boolean isDetourFree = !fallsIntoNext(layout.get(target - 1)) && detours.wouldLead(taken.target(), needed);
        return !isDetourFree && needed.size() == 1;
    }

    private boolean fallsIntoNext(Block block) {
        boolean falls = false;
        for (int i = 0;
                block.terminator().opcode() != Opcode.SWITCH
                        && i < block.successors().size();
                i++) {
            falls |= layoutIndex[block.successors().get(i).target().id()] == layoutIndex[block.id()] + 1;
        }
        return falls;
    }

    private boolean isHarmlessEarly(List<Move> needed, Instruction branch, Edge other) {
        for (Move move : needed) {
            int register = move.destination().number();
            boolean isScratch = register == allocation.registerCount();
            if (!isScratch
                    && (!allocation.isFreeAfter(register, branch.block())
                            || anyIn(register, branch.operands())
                            || anyIn(register, other.arguments()))) {
                return false;
            }
        }
        return true;
    }

    private boolean anyIn(int register, Value[] values) {
        for (Value value : values) {
            if (value instanceof Variable variable && allocation.registerOf(variable) == register) {
                return true;
            }
        }
        return false;
    }

    private List<RegisterHandler> handlersOf(Block block, int start) {
        if (block.handlers().isEmpty()) {
            return List.of();
        }
        List<RegisterHandler> entries = new ArrayList<>();
        for (Edge edge : block.handlers()) {
            entries.add(handlerFor(edge, start));
        }
        return entries;
    }

    private RegisterHandler handlerFor(Edge edge, int start) {
        Edge.Catch catches = Objects.requireNonNull(edge.catches());
        Register exception = moves.register(Objects.requireNonNull(edge.target().first()));
        List<Move> needed = moves.inSequence(moves.of(edge));
        Register landing = exception;
        if (anyIn(exception.number(), edge.arguments())) {
            // The exception would overwrite an argument, so it waits beyond the scratch register until that has moved.
            landing = new Register(allocation.registerCount() + 1, exception.type(), exception.name());
            buffer.reserve(landing.number());
            needed = new ArrayList<>(needed);
            needed.add(new Move(exception, landing));
        }
        int label = detours.labelFor(edge.target(), needed, catches.origin());
        return new RegisterHandler(start, start, catches.className(), catches.origin(), label, landing.number());
    }
}
