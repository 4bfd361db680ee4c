package dev.unstack.translator.rewrite;

import static dev.unstack.translator.ir.Opcode.*;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;

/** The rules that simplify branches and switches. None changes the order of the edges. */
public final class BranchRules {
    private BranchRules() {}

    /** Simplifies the terminator of a block, and returns whether it changed. */
    public static boolean simplify(Block block) {
        Instruction branch = block.terminator();
        if (branch.symbol() instanceof Symbol.Cases cases && cases.size() == 1 && !isDecided(branch)) {
            return replace(branch, Opcode.IF_IEQ, branch.operand(0), Literal.ofInt(cases.key(0)));
        }
        if (block.successors().isEmpty() || branch.operandCount() == 0) {
            return false;
        }
        int successor = successorOf(branch);
        if (successor != Folding.UNDECIDED) {
            Graphs.takeOnly(block, successor);
            return true;
        }
        boolean swapped = Folding.putLiteralLast(branch);
        return joinComparison(branch) || swapped;
    }

    private static boolean isDecided(Instruction branch) {
        return successorOf(branch) != Folding.UNDECIDED;
    }

    private static int successorOf(Instruction branch) {
        Value a = branch.operand(0);
        Value b = branch.operand(branch.operandCount() - 1);
        if (a instanceof Literal first && b instanceof Literal second) {
            return Folding.successor(branch, first, second);
        }
        // Any value but a NaN compares with itself as zero does.
        boolean isReflexive = a.type() != ValueType.FLOAT && a.type() != ValueType.DOUBLE;
        return a == b && isReflexive && branch.operandCount() == 2
                ? Folding.successor(branch, Literal.zero(a.type()), Literal.zero(a.type()))
                : Folding.UNDECIDED;
    }

    private static boolean joinComparison(Instruction branch) {
        if (branch.operandCount() != 2
                || !(branch.operand(0) instanceof Instruction comparison)
                || !(branch.operand(1) instanceof Literal zero && zero.bits() == 0)) {
            return false;
        }
        return switch (comparison.opcode()) {
            case LCMP -> replace(branch, onLongs(branch.opcode()), comparison.operands());
            case FCMPG, DCMPG -> joinFloating(branch, branch.opcode(), comparison.operand(0), comparison.operand(1));
            // cmpl(a, b) is the negative of cmpg(b, a).
            case FCMPL, DCMPL ->
                joinFloating(branch, mirrored(branch.opcode()), comparison.operand(1), comparison.operand(0));
            default -> false;
        };
    }

    private static Opcode onLongs(Opcode test) {
        return switch (test) {
            case IF_IEQ -> IF_LEQ;
            case IF_ILT -> IF_LLT;
            case IF_IGT -> IF_LGT;
            default -> onLongs(test.negated()).negated();
        };
    }

    private static Opcode mirrored(Opcode test) {
        return switch (test) {
            case IF_ILT -> IF_IGT;
            case IF_IGT -> IF_ILT;
            case IF_ILE -> IF_IGE;
            case IF_IGE -> IF_ILE;
            default -> test;
        };
    }

    private static boolean joinFloating(Instruction branch, Opcode test, Value a, Value b) {
        return replace(branch, afterCmpg(test, a.type() == ValueType.FLOAT), a, b);
    }

    /** The branch that tests {@code cmpg(a, b)} against zero. With a NaN that is neither less nor equal. */
    private static Opcode afterCmpg(Opcode test, boolean isFloat) {
        return switch (test) {
            case IF_IEQ -> isFloat ? IF_FEQ : IF_DEQ;
            case IF_ILT -> isFloat ? IF_FLT : IF_DLT;
            case IF_ILE -> isFloat ? IF_FLE : IF_DLE;
            default -> afterCmpg(test.negated(), isFloat).negated();
        };
    }

    private static boolean replace(Instruction branch, Opcode opcode, Value... operands) {
        Block block = branch.block();
        Instruction replacement = block.function().newInstruction(opcode, Symbol.NONE, branch.origin(), operands);
        block.terminate(
                replacement, block.successors().get(0), block.successors().get(1));
        return true;
    }
}
