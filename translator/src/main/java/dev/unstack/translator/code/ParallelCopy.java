package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders moves that are meant to happen at once, so that none overwrites what another has yet to read (after Boissinot
 * and others, "Revisiting Out-of-SSA Translation for Correctness, Code Quality, and Efficiency", 2009).
 *
 * <p>A move is ready when nothing still reads its destination. Once none is, only cycles are left, such as a swap, and
 * each costs one more move, through a scratch register.
 */
final class ParallelCopy {
    private final int scratch;
    // By register. Both are left clear after each use.
    private final Move[] moveInto;
    private final int[] readers;

    /** For moves among the registers below {@code scratch}. */
    ParallelCopy(int scratch) {
        this.scratch = scratch;
        moveInto = new Move[scratch + 1];
        readers = new int[scratch + 1];
    }

    /** The moves in a safe order. They have distinct destinations, and none copies a register to itself. */
    List<Move> sequence(List<Move> moves) {
        if (moves.size() < 2) {
            return moves;
        }
        for (Move move : moves) {
            moveInto[move.destination().number()] = move;
            if (move.source() instanceof Register source) {
                readers[source.number()]++;
            }
        }
        List<Move> ordered = new ArrayList<>();
        for (Move move : moves) {
            emitChain(move.destination().number(), ordered);
        }
        for (Move move : moves) {
            if (moveInto[move.destination().number()] != null && move.source() instanceof Register source) {
                Register saved = new Register(scratch, source.type(), source.name());
                ordered.add(new Move(saved, source));
                moveInto[move.destination().number()] = new Move(move.destination(), saved);
                readers[scratch]++;
                readers[source.number()]--;
                emitChain(source.number(), ordered);
            }
        }
        return ordered;
    }

    /** Emits the move into a register if it is ready, which may make ready the move into its source, and so on. */
    private void emitChain(int first, List<Move> ordered) {
        int register = first;
        while (moveInto[register] != null && readers[register] == 0) {
            Move move = moveInto[register];
            moveInto[register] = null;
            ordered.add(move);
            if (move.source() instanceof Register source) {
                register = source.number();
                readers[register]--;
            }
        }
    }
}
