package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.rewrite.Confinement;
import dev.unstack.translator.rewrite.Graphs;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tidies the graph, after the pass that Cooper and Torczon call Clean ("Engineering a Compiler"): it folds a branch
 * whose edges agree, bypasses empty blocks and merges straight runs. It also drops handlers that nothing can reach, and
 * returns at once instead of jumping to a return.
 */
final class BranchCleanup implements Pass {
    @Override
    public String name() {
        return "branches";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        if (function.blocks().size() == 1) {
            return false;
        }
        boolean changed = removeIdleHandlers(function);
        changed |= bypassEmptyBlocks(function);
        if (changed) {
            Graphs.tidy(function);
        }
        boolean merged = false;
        for (Block block : function.reversePostorder()) {
            while (block.isTerminated() && Graphs.endsInJump(block) && mergeWithSuccessor(block)) {
                merged = true;
            }
        }
        if (merged) {
            Graphs.tidy(function);
        }
        return changed || merged;
    }

    private static boolean removeIdleHandlers(Function function) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            if (!block.handlers().isEmpty() && !block.canThrow()) {
                block.removeHandlers();
                changed = true;
            }
        }
        if (changed) {
            function.removeUnreachableBlocks();
        }
        return changed;
    }

    /** Goes forwards over the edges that leave each block, but in postorder, so that a chain shortens from its end. */
    private static boolean bypassEmptyBlocks(Function function) {
        boolean changed = false;
        boolean[] escapes = null;
        ReadOnlyList<Block> order = function.reversePostorder();
        for (int b = order.size() - 1; b >= 0; b--) {
            Block block = order.get(b);
            for (int i = 0; i < block.successors().size(); i++) {
                Edge edge = block.successors().get(i);
                Block target = edge.target();
                if (!onlyJumpsOn(target)) {
                    continue;
                }
                if (escapes == null && !target.parameters().isEmpty()) {
                    escapes = Confinement.usedOutsideOwnBlock(function);
                }
                if (escapes == null || !anyEscapes(target, escapes)) {
                    Graphs.bypass(edge, target.successors().get(0));
                    changed = true;
                }
            }
            changed |= foldIfEdgesAgree(block);
            for (int i = 0; i < block.successors().size(); i++) {
                changed |= returnAtOnce(block.successors().get(i));
            }
        }
        return changed;
    }

    private static boolean onlyJumpsOn(Block block) {
        return Graphs.first(block).opcode() == Opcode.GOTO
                && block.successors().get(0).target() != block;
    }

    private static boolean anyEscapes(Block block, boolean[] escapes) {
        for (int i = 0; i < block.parameters().size(); i++) {
            if (escapes[block.parameters().get(i).id()]) {
                return true;
            }
        }
        return false;
    }

    private static boolean foldIfEdgesAgree(Block block) {
        ReadOnlyList<Edge> edges = block.successors();
        boolean agree = !edges.isEmpty() && !Graphs.endsInJump(block);
        for (int i = 1; agree && i < edges.size(); i++) {
            agree = Graphs.areAlike(edges.get(0), edges.get(i));
        }
        if (agree) {
            Graphs.takeOnly(block, 0);
        }
        return agree;
    }

    /** A branch gets a return of its own only where that saves the move of the result. */
    private static boolean returnAtOnce(Edge edge) {
        Instruction exit = Graphs.first(edge.target());
        Block block = edge.source();
        if (exit.opcode() != Opcode.RETURN) {
            return false;
        }
        Value[] result = exit.operandCount() == 0 ? new Value[0] : new Value[] {Graphs.seenFrom(edge, exit.operand(0))};
        if (!Graphs.endsInJump(block)) {
            if (result.length == 0 || result[0] == exit.operand(0)) {
                return false;
            }
            block = block.function().newBlockAfter(block);
            edge.redirect(block);
        }
        block.terminate(block.function().newInstruction(Opcode.RETURN, Symbol.NONE, exit.origin(), result));
        return true;
    }

    private static boolean mergeWithSuccessor(Block block) {
        Edge jump = block.successors().get(0);
        Block next = jump.target();

        if (next.predecessors().size() > 1 || next == block || !(haveSameHandlers(block, next) || !next.canThrow())) {
            return false;
        }
        for (Parameter parameter : next.parameters()) {
            if (parameter.current() == parameter) {
                parameter.replaceUsesWith(jump.argument(parameter.index()));
            }
        }
        block.absorb(next);
        return true;
    }

    private static boolean haveSameHandlers(Block first, Block second) {
        boolean areSame = first.handlers().size() == second.handlers().size();
        for (int i = 0; areSame && i < first.handlers().size(); i++) {
            Edge one = first.handlers().get(i);
            Edge other = second.handlers().get(i);
            areSame = Graphs.areAlike(one, other) && Objects.equals(caughtBy(one), caughtBy(other));
        }
        return areSame;
    }

    private static @Nullable String caughtBy(Edge handler) {
        return Objects.requireNonNull(handler.catches()).className();
    }
}
