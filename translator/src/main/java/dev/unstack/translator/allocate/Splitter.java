package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the spill code. A variable that gets no register is given a <em>home</em> in a spill slot, stored once where
 * it is defined. Its uses are then served by <em>pieces</em>: copies in registers, each shared by uses that are close
 * together, or made ahead of a loop. A piece that gets no register either is cut into smaller ones, down to one for
 * each use.
 */
final class Splitter {
    /**
     * By level, how many operations may lie between two uses of one piece. At the first level a piece spans the
     * outermost loop that it can, and at the second the innermost.
     */
    private static final int[] GAPS = {24, 24, 24, 8, 3, 1, 0};

    /** How many of the latest pieces a use tries to join. A bound keeps the work linear. */
    private static final int CANDIDATES = 8;

    /** A variable in a register that stands in for a home. */
    private static final class Piece {
        final Variable variable;
        final Variable home;
        final int level;
        int lastTime;

        Piece(Variable variable, Variable home, int level, int time) {
            this.variable = variable;
            this.home = home;
            this.level = level;
            lastTime = time;
        }
    }

    /** A use, and the instruction before which its value has to be in a register. */
    private record Need(Instruction user, Instruction anchor) {}

    private final Function function;
    private final Dominators dominators;
    private final Loops loops;
    private final Frequencies frequencies;
    private final BitSet inSlot = new BitSet();
    private final Map<Variable, Piece> pieces = new HashMap<>();

    Splitter(Function function, Dominators dominators, Loops loops, Frequencies frequencies) {
        this.function = function;
        this.dominators = dominators;
        this.loops = loops;
        this.frequencies = frequencies;
    }

    boolean isInSlot(Variable variable) {
        return inSlot.get(variable.id());
    }

    /** Whether a variable is a copy of a home, rather than the definition that fills one. */
    boolean isReload(Variable variable) {
        Piece piece = pieces.get(variable);
        return piece != null && variable instanceof Instruction copy && copy.opcode() == Opcode.MOVE;
    }

    /** Whether a variable has to start its life in a register: all do but what moves, of edges too, write. */
    boolean startsInRegister(Variable variable) {
        return variable instanceof Instruction instruction
                ? instruction.opcode() != Opcode.MOVE || isReload(variable)
                : variable.block().equals(function.entry());
    }

    /** Makes a variable its own home. */
    void putInSlot(Variable variable, UseTimes uses) {
        inSlot.set(variable.id());
        serve(variable, variable, 0, new ArrayList<>(), uses);
    }

    /** Replaces a variable that got no register by others that are easier to place. */
    void split(Variable variable, UseTimes uses) {
        if (!startsInRegister(variable)) {
            putInSlot(variable, uses);
            return;
        }
        Piece old = pieces.get(variable);
        Variable home = old == null ? newHome(variable) : old.home;
        int level = old == null ? 0 : Math.min(old.level + 1, GAPS.length - 1);
        List<Piece> open = new ArrayList<>();
        if (isReload(variable)) {
            pieces.remove(variable);
            ((Instruction) variable).remove();
        } else {
            open.add(newPiece(variable, home, level, uses.writeTime(variable)));
        }
        for (Edge edge : uses.edgesOf(variable)) {
            for (int i = 0; i < edge.argumentCount(); i++) {
                if (edge.argument(i).equals(variable)) {
                    edge.setArgument(i, filled(home));
                }
            }
        }
        serve(variable, home, level, open, uses);
    }

    /** Makes the users of a variable read its home, or else an open piece or a new one. */
    private void serve(Variable variable, Variable home, int level, List<Piece> open, UseTimes uses) {
        List<Need> needs = new ArrayList<>();
        for (Instruction user : uses.usersOf(variable)) {
            if (!Copies.readsSlots(user)) {
                needs.add(new Need(user, anchorOf(user, home, level)));
            } else if (!user.equals(home)) {
                Copies.replace(user, variable, filled(home));
            }
        }
        needs.sort(Comparator.comparingInt(need -> uses.readTime(need.anchor)));
        for (Need need : needs) {
            int time = uses.readTime(need.anchor);
            Piece piece = pieceToJoin(open, need.anchor.block(), time);
            if (piece == null) {
                Instruction reload = Copies.of(filled(home), function, need.anchor.origin());
                reload.moveBefore(need.anchor);
                piece = newPiece(reload, home, level, time);
                open.add(piece);
            }
            piece.lastTime = time;
            Copies.replace(need.user, variable, piece.variable);
        }
    }

    private @Nullable Piece pieceToJoin(List<Piece> open, Block block, int time) {
        for (int i = open.size() - 1; i >= Math.max(0, open.size() - CANDIDATES); i--) {
            Piece piece = open.get(i);
            Block start = piece.variable.block();
            if (Math.abs(time - piece.lastTime) <= GAPS[piece.level]
                    && dominators.dominates(start, block)
                    && loops.depth(block) <= loops.depth(start)) {
                return piece;
            }
        }
        return null;
    }

    /** The end of a block ahead of a loop around a use, if the level allows one, and otherwise the use itself. */
    private Instruction anchorOf(Instruction user, Variable home, int level) {
        Block defining = definitionOf(home).block();
        Instruction anchor = user;
        Loop loop = level < 2 ? loops.loopOf(user.block()) : null;
        for (; loop != null && !loop.contains(defining); loop = level == 0 ? loop.parent() : null) {
            Block ahead = Objects.requireNonNull(dominators.immediateDominator(loop.header()));
            if (dominators.dominates(defining, ahead)
                    && dominators.dominates(ahead, user.block())
                    && frequencies.of(ahead) < frequencies.of(anchor.block())) {
                anchor = ahead.terminator();
            }
        }
        return anchor;
    }

    private Piece newPiece(Variable variable, Variable home, int level, int time) {
        Piece piece = new Piece(variable, home, level, time);
        pieces.put(variable, piece);
        return piece;
    }

    /** The store goes into the code only once something reads the home. */
    private Variable newHome(Variable variable) {
        Instruction definition = variable instanceof Instruction instruction
                ? instruction
                : function.entry().first();
        Instruction store =
                Copies.of(variable, function, Objects.requireNonNull(definition).origin());
        inSlot.set(store.id());
        return store;
    }

    private Variable filled(Variable home) {
        if (home instanceof Instruction store && !store.isPlaced()) {
            Instruction next = store.operand(0) instanceof Instruction definition
                    ? definition.next()
                    : function.entry().first();
            store.moveBefore(Objects.requireNonNull(next));
        }
        return home;
    }

    private static Variable definitionOf(Variable home) {
        return home instanceof Instruction store && !store.isPlaced() ? (Variable) store.operand(0) : home;
    }
}
