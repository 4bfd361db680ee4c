package dev.unstack.translator.code;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Stubs for the edges that need moves and have nowhere to make them: each makes its moves and goes on to the target.
 * Edges with the same moves share one. A stub costs no jump when it can stand right in front of its target.
 */
final class Detours {
    private static final class Stub {
        final int label;
        final Block target;
        final List<Move> moves;
        final Origin origin;
        boolean isEmitted;

        Stub(int label, Block target, List<Move> moves, Origin origin) {
            this.label = label;
            this.target = target;
            this.moves = moves;
            this.origin = origin;
        }
    }

    private final CodeBuffer buffer;
    private final List<Stub> stubs = new ArrayList<>();
    private final Map<Block, Map<List<Move>, Stub>> stubsByTarget = new HashMap<>();
    private final Map<Block, Stub> firstByTarget = new HashMap<>();

    Detours(CodeBuffer buffer) {
        this.buffer = buffer;
    }

    /** The label that reaches a block by way of some moves, which are in sequence. */
    int labelFor(Block target, List<Move> moves, Origin origin) {
        if (moves.isEmpty()) {
            return target.id();
        }
        stubsByTarget.putIfAbsent(target, new HashMap<>());
        Map<List<Move>, Stub> known = stubsByTarget.getOrDefault(target, Map.of());
        Stub stub = known.get(moves);
        if (stub == null) {
            stub = new Stub(buffer.newLabel(), target, moves, origin);
            known.put(moves, stub);
            firstByTarget.putIfAbsent(target, stub);
            stubs.add(stub);
        }
        return stub.label;
    }

    /** Whether these moves would be the stub that gets the place in front of a block. */
    boolean wouldLead(Block target, List<Move> moves) {
        Stub first = firstByTarget.get(target);
        return first == null || first.moves.equals(moves);
    }

    /** Emits a stub that falls into a block, if it has any. Nothing else may fall into that block. */
    void emitInFrontOf(Block target) {
        Stub first = firstByTarget.get(target);
        if (first != null) {
            emitMoves(first);
        }
    }

    void emitRemaining() {
        for (Stub stub : stubs) {
            if (!stub.isEmitted) {
                emitMoves(stub);
                buffer.addJump(stub.target.id(), stub.origin);
            }
        }
    }

    private void emitMoves(Stub stub) {
        stub.isEmitted = true;
        buffer.bind(stub.label);
        buffer.addMoves(stub.moves, stub.origin);
    }
}
