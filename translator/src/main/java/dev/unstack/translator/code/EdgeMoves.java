package dev.unstack.translator.code;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Turns values into operands, and the arguments of an edge into the moves that carry them to its parameters. */
final class EdgeMoves {
    private final Allocation allocation;
    private final Register[] registerById;
    private final ParallelCopy parallelCopy;
    /** Moves made ahead of a branch whose effect still holds, so that a chain of branches need not repeat them. */
    private final List<Move> inForce = new ArrayList<>();

    EdgeMoves(Function function, Allocation allocation) {
        this.allocation = allocation;
        registerById = new Register[function.variableLimit()];
        parallelCopy = new ParallelCopy(allocation.registerCount());
    }

    Register register(Variable variable) {
        if (registerById[variable.id()] == null) {
            registerById[variable.id()] =
                    new Register(allocation.registerOf(variable), variable.type(), variable.name());
        }
        return registerById[variable.id()];
    }

    Operand operand(Value value) {
        return value instanceof Variable variable ? register(variable) : new Immediate((Literal) value);
    }

    /** The moves of an edge, to happen at once, without those that would change nothing. */
    List<Move> of(Edge edge) {
        if (edge.argumentCount() == 0) {
            return List.of();
        }
        List<Move> moves = new ArrayList<>();
        for (int i = 0; i < edge.argumentCount(); i++) {
            Move move = new Move(register(edge.target().parameters().get(i)), operand(edge.argument(i)));
            if (!move.reads(move.destination().number()) && (edge.isHandler() || !inForce.contains(move))) {
                moves.add(move);
            }
        }
        return moves;
    }

    List<Move> inSequence(List<Move> moves) {
        return parallelCopy.sequence(moves);
    }

    /** Notes moves that were made, in sequence, ahead of a branch. */
    void madeEarly(List<Move> moves) {
        for (Move move : moves) {
            overwritten(move.destination().number());
        }
        if (moves.size() == 1) {
            inForce.add(moves.get(0));
        }
    }

    void overwritten(int register) {
        for (int i = inForce.size() - 1; i >= 0; i--) {
            if (inForce.get(i).destination().number() == register
                    || inForce.get(i).reads(register)) {
                inForce.remove(i);
            }
        }
    }

    /** For the start of a block that can be reached in some other way than by falling into it. */
    void forgetEarlyMoves() {
        inForce.clear();
    }
}
