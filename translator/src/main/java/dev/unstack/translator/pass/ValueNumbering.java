package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.Effects;
import dev.unstack.translator.known.Linkage;
import dev.unstack.translator.rewrite.Graphs;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Dominator-based global value numbering, by Briggs, Cooper and Simpson ("Value Numbering", 1997): an operation that a
 * dominator has already done on the same operands is not done again. That includes those that can throw, for the first
 * would have thrown. It also includes branches, whose outcome is known below each of their edges.
 *
 * <p>The table needs no scopes. Blocks come in preorder, so an entry that does not dominate the present block
 * dominates no later one either, and may be overwritten.
 */
final class ValueNumbering implements Pass {
    @Override
    public String name() {
        return "gvn";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        Table table = new Table(context.dominators());
        boolean changed = false;
        int version = function.controlFlowVersion();
        for (Block block : context.dominators().preorder()) {
            table.learnOutcomeOnEntering(block);
            for (Instruction instruction : block.instructions()) {
                changed |= isRepeatable(instruction, context.effects()) && table.reuse(instruction);
            }
            changed |= table.decideBranch(block);
        }
        if (version != function.controlFlowVersion()) {
            Graphs.tidy(function);
        }
        return changed;
    }

    private static boolean isRepeatable(Instruction instruction, Effects effects) {
        Opcode opcode = instruction.opcode();
        return opcode.category() == Category.ARITHMETIC
                || opcode == Opcode.ARRAYLENGTH
                || opcode == Opcode.INSTANCEOF
                || effects.stableField(instruction) != null;
    }

    private static boolean isComparison(Instruction terminator) {
        return terminator.opcode().isConditional() && terminator.operandCount() == 2;
    }

    /** That a comparison holds throughout the blocks that one block dominates. */
    private record Outcome(Opcode holds, Block from) {}

    private static final class Table {
        private final Dominators dominators;
        private final Map<Expression, Instruction> computed = new HashMap<>();
        private final Map<Expression, Outcome> outcomes = new HashMap<>();

        Table(Dominators dominators) {
            this.dominators = dominators;
        }

        boolean reuse(Instruction instruction) {
            Expression expression = new Expression(instruction.opcode(), instruction);
            Instruction earlier = computed.get(expression);
            if (earlier != null && dominators.dominates(earlier.block(), instruction.block())) {
                instruction.replaceWith(earlier);
                return true;
            }
            computed.put(expression, instruction);
            return false;
        }

        void learnOutcomeOnEntering(Block block) {
            Edge edge = Graphs.onlyWayInto(block);
            if (edge != null && isComparison(edge.source().terminator())) {
                Instruction branch = edge.source().terminator();
                boolean isTaken = edge == edge.source().successors().get(0);
                outcomes.put(
                        questionOf(branch),
                        new Outcome(isTaken ? branch.opcode() : branch.opcode().negated(), block));
            }
        }

        boolean decideBranch(Block block) {
            Instruction branch = block.terminator();
            Outcome known = isComparison(branch) ? outcomes.get(questionOf(branch)) : null;
            if (known == null || !dominators.dominates(known.from, block)) {
                return false;
            }
            Graphs.takeOnly(block, known.holds == branch.opcode() ? 0 : 1);
            return true;
        }

        /** A branch and its opposite ask the same question. */
        private static Expression questionOf(Instruction branch) {
            Opcode opposite = branch.opcode().negated();
            return new Expression(opposite.compareTo(branch.opcode()) < 0 ? opposite : branch.opcode(), branch);
        }
    }

    /** An operation on at most two operands, as a key. */
    private static final class Expression {
        private final Opcode opcode;
        private final Symbol symbol;
        private final Value a;
        private final Value b;

        /** The class in which the symbol resolves: another class may have no access to it. */
        private final @Nullable ClassFile user;

        Expression(Opcode opcode, Instruction instruction) {
            this.opcode = opcode;
            symbol = instruction.symbol();
            int last = instruction.operandCount() - 1;
            a = last < 0 ? Literal.NULL : Definitions.uncast(instruction.operand(0));
            b = last < 0 ? Literal.NULL : Definitions.uncast(instruction.operand(last));
            user = symbol == Symbol.NONE ? null : Linkage.userOf(instruction);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Expression that
                    && opcode == that.opcode
                    && user == that.user
                    && symbol.equals(that.symbol)
                    && ((a.equals(that.a) && b.equals(that.b))
                            || (opcode.isCommutative() && a.equals(that.b) && b.equals(that.a)));
        }

        @Override
        public int hashCode() {
            return scatter(a.hashCode()) + scatter(b.hashCode()) + opcode.ordinal();
        }

        /** Ids are consecutive, so plain sums of them would collide. */
        private static int scatter(int hash) {
            int product = hash * 0x9E3779B9;
            return product ^ (product >>> 15);
        }
    }
}
