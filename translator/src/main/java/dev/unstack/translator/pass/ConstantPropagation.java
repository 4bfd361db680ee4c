package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.known.Effects;
import dev.unstack.translator.rewrite.Folding;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Sparse conditional constant propagation, by Wegman and Zadeck ("Constant Propagation with Conditional Branches",
 * 1991). It assumes that a block is unreachable and a value constant until shown otherwise.
 *
 * <p>One departure: there are no lists of uses. A use signs up with a value only while that is still a constant, since
 * one that varies never changes again.
 */
final class ConstantPropagation implements Pass {
    @Override
    public String name() {
        return "sccp";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        Solver solver = new Solver(function, context.effects());
        solver.solve();
        return solver.rewrite();
    }

    /** A link in the list of those that depend on a constant: an instruction, or else an argument of an edge. */
    private record Use(
            @Nullable Instruction user,
            @Nullable Edge edge,
            int index,
            @Nullable Use next) {}

    private static final class Solver {
        private final Function function;
        private final Effects effects;

        // By variable id. A variable that is neither constant nor varying has not been reached yet.
        private final @Nullable Literal[] constant;
        private final boolean[] varies;
        private final @Nullable Use[] uses;

        // By block id. A decided block follows one edge only, and an open one all of them.
        private final boolean[] isReached;
        private final @Nullable Edge[] decided;
        private final boolean[] isOpen;

        private final ArrayDeque<Block> newlyReached = new ArrayDeque<>();
        private final ArrayDeque<Variable> newlyVarying = new ArrayDeque<>();

        Solver(Function function, Effects effects) {
            this.function = function;
            this.effects = effects;
            constant = new Literal[function.variableLimit()];
            varies = new boolean[function.variableLimit()];
            uses = new Use[function.variableLimit()];
            isReached = new boolean[function.blockLimit()];
            decided = new Edge[function.blockLimit()];
            isOpen = new boolean[function.blockLimit()];
        }

        void solve() {
            for (Parameter parameter : function.entry().parameters()) {
                meet(parameter, null);
            }
            reach(function.entry());
            while (!newlyReached.isEmpty() || !newlyVarying.isEmpty()) {
                if (newlyVarying.isEmpty()) {
                    visit(newlyReached.remove());
                } else {
                    revisitUses(newlyVarying.remove());
                }
            }
        }

        private void reach(Block block) {
            if (!isReached[block.id()]) {
                isReached[block.id()] = true;
                newlyReached.add(block);
            }
        }

        /** The dominators of a block are visited before it, so each operand is already constant or varying. */
        private void visit(Block block) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                evaluate(at);
            }
            for (int i = 0; i < block.handlers().size(); i++) {
                follow(block.handlers().get(i));
            }
        }

        private void revisitUses(Variable variable) {
            for (Use use = uses[variable.id()]; use != null; use = use.next) {
                if (use.user != null) {
                    evaluate(use.user);
                } else if (use.edge != null) {
                    meet(use.edge.target().parameters().get(use.index), null);
                }
            }
        }

        private void evaluate(Instruction instruction) {
            Opcode opcode = instruction.opcode();
            boolean mayFold = opcode.category() == Category.ARITHMETIC || opcode.category() == Category.BRANCH;
            int last = instruction.operandCount() - 1;
            Literal a = mayFold && last >= 0 ? read(instruction.operand(0), instruction, null, 0) : null;
            Literal b = a == null ? null : read(instruction.operand(last), instruction, null, 0);
            if (opcode.isTerminator()) {
                branch(
                        instruction.block(),
                        a == null || b == null ? Folding.UNDECIDED : Folding.successor(instruction, a, b));
            } else if (opcode == Opcode.GETSTATIC) {
                meet(instruction, effects.constantReadBy(instruction));
            } else {
                meet(instruction, a == null || b == null ? null : Folding.fold(opcode, a, b));
            }
        }

        private void branch(Block block, int successor) {
            if (successor != Folding.UNDECIDED) {
                decided[block.id()] = block.successors().get(successor);
                follow(block.successors().get(successor));
            } else if (!isOpen[block.id()]) {
                isOpen[block.id()] = true;
                for (int i = 0; i < block.successors().size(); i++) {
                    follow(block.successors().get(i));
                }
            }
        }

        private void follow(Edge edge) {
            for (int i = 0; i < edge.argumentCount(); i++) {
                meet(edge.target().parameters().get(i), read(edge.argument(i), null, edge, i));
            }
            reach(edge.target());
        }

        /** The constant that a value has so far, or null if it varies. The reader is told if that changes. */
        private @Nullable Literal read(Value value, @Nullable Instruction user, @Nullable Edge edge, int index) {
            if (!(value instanceof Variable variable)) {
                return (Literal) value;
            }
            if (constant[variable.id()] != null) {
                uses[variable.id()] = new Use(user, edge, index, uses[variable.id()]);
            }
            return constant[variable.id()];
        }

        /** Notes one more value that a variable may have, where null stands for any. */
        private void meet(Variable variable, @Nullable Literal value) {
            int id = variable.id();
            if (varies[id]) {
                return;
            }
            if (value != null && (constant[id] == null || value.equals(constant[id]))) {
                constant[id] = value;
                return;
            }
            varies[id] = true;
            constant[id] = null;
            if (uses[id] != null) {
                newlyVarying.add(variable);
            }
        }

        boolean rewrite() {
            boolean changed = false;
            for (Block block : function.blocks()) {
                for (int i = 0; i < block.parameters().size(); i++) {
                    changed |= substitute(block.parameters().get(i));
                }
                for (Instruction instruction : block.instructions()) {
                    if (substitute(instruction)) {
                        instruction.remove();
                        changed = true;
                    }
                }
                Edge only = decided[block.id()];
                if (only != null && !isOpen[block.id()]) {
                    block.jump(block.terminator().origin(), only);
                    changed = true;
                }
            }
            if (changed) {
                Graphs.tidy(function);
            }
            return changed;
        }

        private boolean substitute(Variable variable) {
            Literal value = constant[variable.id()];
            if (value != null) {
                variable.replaceUsesWith(value);
            }
            return value != null;
        }
    }
}
