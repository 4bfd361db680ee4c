package dev.unstack.translator.rewrite;

import static dev.unstack.translator.ir.Literal.ofInt;
import static dev.unstack.translator.ir.Literal.ofLong;

import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Variable;
import org.jspecify.annotations.Nullable;

/** Computes operations on literals at translation time. */
public final class Folding {
    /** What {@link #successor} gives when the operands do not decide. */
    public static final int UNDECIDED = -1;

    private Folding() {}

    /**
     * The result of arithmetic on literals; a unary operation ignores {@code b}. Null if it throws, or if it is a NaN:
     * which bits that has is up to the processor that runs the code.
     */
    public static @Nullable Literal fold(Opcode opcode, Literal a, Literal b) {
        return switch (a.type()) {
            case INT -> foldInts(opcode, a.asInt(), b.asInt());
            case LONG -> foldLongs(opcode, a.asLong(), b.asLong());
            case FLOAT -> foldFloats(opcode, a.asFloat(), b.asFloat());
            case DOUBLE -> foldDoubles(opcode, a.asDouble(), b.asDouble());
            case REFERENCE, VOID -> null;
        };
    }

    private static @Nullable Literal foldInts(Opcode opcode, int a, int b) {
        return switch (opcode) {
            case IADD -> ofInt(a + b);
            case ISUB -> ofInt(a - b);
            case IMUL -> ofInt(a * b);
            case IDIV -> b == 0 ? null : ofInt(a / b);
            case IREM -> b == 0 ? null : ofInt(a % b);
            case INEG -> ofInt(-a);
            case ISHL -> ofInt(a << b);
            case ISHR -> ofInt(a >> b);
            case IUSHR -> ofInt(a >>> b);
            case IAND -> ofInt(a & b);
            case IOR -> ofInt(a | b);
            case IXOR -> ofInt(a ^ b);
            case I2L -> ofLong(a);
            case I2F -> number((float) a);
            case I2D -> number((double) a);
            case I2B -> ofInt((byte) a);
            case I2C -> ofInt((char) a);
            case I2S -> ofInt((short) a);
            default -> null;
        };
    }

    private static @Nullable Literal foldLongs(Opcode opcode, long a, long b) {
        return switch (opcode) {
            case LADD -> ofLong(a + b);
            case LSUB -> ofLong(a - b);
            case LMUL -> ofLong(a * b);
            case LDIV -> b == 0 ? null : ofLong(a / b);
            case LREM -> b == 0 ? null : ofLong(a % b);
            case LNEG -> ofLong(-a);
            case LSHL -> ofLong(a << b);
            case LSHR -> ofLong(a >> b);
            case LUSHR -> ofLong(a >>> b);
            case LAND -> ofLong(a & b);
            case LOR -> ofLong(a | b);
            case LXOR -> ofLong(a ^ b);
            case L2I -> ofInt((int) a);
            case L2F -> number((float) a);
            case L2D -> number((double) a);
            case LCMP -> ofInt(a < b ? -1 : a == b ? 0 : 1);
            default -> null;
        };
    }

    private static @Nullable Literal foldFloats(Opcode opcode, float a, float b) {
        return switch (opcode) {
            case FADD -> number(a + b);
            case FSUB -> number(a - b);
            case FMUL -> number(a * b);
            case FDIV -> number(a / b);
            case FREM -> number(a % b);
            case FNEG -> number(-a);
            case F2I -> ofInt((int) a);
            case F2L -> ofLong((long) a);
            case F2D -> number((double) a);
            case FCMPL -> compare(a, b, -1);
            case FCMPG -> compare(a, b, 1);
            default -> null;
        };
    }

    private static @Nullable Literal foldDoubles(Opcode opcode, double a, double b) {
        return switch (opcode) {
            case DADD -> number(a + b);
            case DSUB -> number(a - b);
            case DMUL -> number(a * b);
            case DDIV -> number(a / b);
            case DREM -> number(a % b);
            case DNEG -> number(-a);
            case D2I -> ofInt((int) a);
            case D2L -> ofLong((long) a);
            case D2F -> number((float) a);
            case DCMPL -> compare(a, b, -1);
            case DCMPG -> compare(a, b, 1);
            default -> null;
        };
    }

    private static Literal compare(double a, double b, int ifUnordered) {
        return ofInt(a < b ? -1 : a > b ? 1 : a == b ? 0 : ifUnordered);
    }

    private static @Nullable Literal number(float value) {
        return Float.isNaN(value) ? null : Literal.ofFloat(value);
    }

    private static @Nullable Literal number(double value) {
        return Double.isNaN(value) ? null : Literal.ofDouble(value);
    }

    /** Swaps the operands of a commutative operation if only the first is a literal, and returns whether it did. */
    public static boolean putLiteralLast(Instruction instruction) {
        if (instruction.opcode().isCommutative()
                && instruction.operand(0) instanceof Literal literal
                && instruction.operand(1) instanceof Variable variable) {
            instruction.setOperand(0, variable);
            instruction.setOperand(1, literal);
            return true;
        }
        return false;
    }

    /** The index of the edge that a branch or switch takes on these operands; a switch ignores {@code b}. */
    public static int successor(Instruction terminator, Literal a, Literal b) {
        if (terminator.symbol() instanceof Symbol.Cases cases) {
            return cases.successorFor(a.asInt());
        }
        return terminator.operandCount() != 2 ? UNDECIDED : isTaken(terminator.opcode(), a, b) ? 0 : 1;
    }

    private static boolean isTaken(Opcode branch, Literal a, Literal b) {
        return switch (branch) {
            case IF_IEQ, IF_LEQ, IF_AEQ -> a.equals(b);
            case IF_ILT, IF_LLT -> a.asLong() < b.asLong();
            case IF_IGT, IF_LGT -> a.asLong() > b.asLong();
            case IF_FEQ -> a.asFloat() == b.asFloat();
            case IF_FLT -> a.asFloat() < b.asFloat();
            case IF_FLE -> a.asFloat() <= b.asFloat();
            case IF_DEQ -> a.asDouble() == b.asDouble();
            case IF_DLT -> a.asDouble() < b.asDouble();
            case IF_DLE -> a.asDouble() <= b.asDouble();
            default -> !isTaken(branch.negated(), a, b);
        };
    }
}
