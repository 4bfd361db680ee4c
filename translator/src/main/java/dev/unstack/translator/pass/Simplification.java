package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.rewrite.BranchRules;
import dev.unstack.translator.rewrite.Folding;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites single instructions by the laws of two's-complement arithmetic, and joins a comparison to its branch.
 *
 * <p>Floating-point arithmetic is left alone: {@code x + 0.0} changes a negative zero, and {@code x * 1.0} a
 * signalling NaN. What a rule makes unused stays behind for {@link DeadCodeElimination}.
 */
final class Simplification implements Pass {
    @Override
    public String name() {
        return "simplify";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (Block block : function.reversePostorder()) {
            for (Instruction instruction : block.instructions()) {
                changed |= instruction.opcode().isTerminator() ? BranchRules.simplify(block) : simplify(instruction);
            }
        }
        if (changed) {
            function.removeUnreachableBlocks();
        }
        return changed;
    }

    private static boolean simplify(Instruction instruction) {
        boolean changed = Folding.putLiteralLast(instruction);
        changed |= skipNeedlessConversion(instruction);
        Value simpler = equivalentOf(instruction);
        if (simpler != null) {
            instruction.replaceWith(simpler);
        }
        return changed || simpler != null;
    }

    /** A store narrows its value anyway, and a shift masks its distance. */
    private static boolean skipNeedlessConversion(Instruction user) {
        int last = user.operandCount() - 1;
        if (last < 0 || !(user.operand(last) instanceof Instruction conversion)) {
            return false;
        }
        boolean isNeedless =
                switch (user.opcode()) {
                    case BASTORE, I2B -> keepsBits(conversion, 0xFF);
                    case CASTORE, SASTORE, I2C, I2S -> keepsBits(conversion, 0xFFFF);
                    case ISHL, ISHR, IUSHR -> keepsBits(conversion, Integer.SIZE - 1);
                    case LSHL, LSHR, LUSHR -> keepsBits(conversion, Long.SIZE - 1);
                    default -> false;
                };
        if (isNeedless) {
            user.setOperand(last, conversion.operand(0));
        }
        return isNeedless;
    }

    /** Whether these bits of an instruction's result are those of its first operand. */
    private static boolean keepsBits(Instruction conversion, int bits) {
        int kept =
                switch (conversion.opcode()) {
                    case I2B -> 0xFF;
                    case I2C, I2S -> 0xFFFF;
                    case IAND -> conversion.operand(1) instanceof Literal mask ? mask.asInt() : 0;
                    default -> 0;
                };
        return (kept & bits) == bits;
    }

    private static @Nullable Value equivalentOf(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode.category() != Category.ARITHMETIC) {
            return opcode == Opcode.MOVE
                    ? instruction.operand(0)
                    : opcode == Opcode.ARRAYLENGTH ? lengthOf(instruction.operand(0)) : null;
        }
        Value a = instruction.operand(0);
        Value b = instruction.operand(instruction.operandCount() - 1);
        if (a instanceof Literal first && b instanceof Literal second) {
            return Folding.fold(opcode, first, second);
        }
        if (instruction.operandCount() == 1) {
            return ofUnary(opcode, a);
        }
        return b instanceof Literal literal ? withLiteral(instruction, a, literal) : ofVariables(opcode, a, b);
    }

    private static @Nullable Value lengthOf(Value array) {
        return array instanceof Instruction made && made.opcode().has(Effect.ALLOCATES) && made.operandCount() > 0
                ? made.operand(0)
                : null;
    }

    private static @Nullable Value ofUnary(Opcode opcode, Value a) {
        return switch (opcode) {
            case INEG, LNEG -> operandOf(opcode, a);
            case L2I -> operandOf(Opcode.I2L, a);
            case D2I -> operandOf(Opcode.I2D, a);
            case I2B -> Definitions.fits(a, 'B') ? a : null;
            case I2C -> Definitions.fits(a, 'C') ? a : null;
            case I2S -> Definitions.fits(a, 'S') ? a : null;
            default -> null;
        };
    }

    private static @Nullable Value operandOf(Opcode opcode, Value value) {
        Instruction definition = Definitions.definedBy(opcode, value);
        return definition == null ? null : definition.operand(0);
    }

    private static @Nullable Value ofVariables(Opcode opcode, Value a, Value b) {
        return switch (opcode) {
            case ISUB, LSUB, IXOR, LXOR -> a == b ? Literal.zero(a.type()) : null;
            case IAND, LAND, IOR, LOR -> a == b ? a : null;
            case LCMP -> a == b ? Literal.ofInt(0) : null;
            default -> null;
        };
    }

    private static @Nullable Value withLiteral(Instruction instruction, Value a, Literal literal) {
        long b = literal.bits();
        return switch (instruction.opcode()) {
            case IADD, LADD, ISUB, LSUB, IXOR, LXOR -> b == 0 ? a : null;
            case IMUL, LMUL -> b == 1 ? a : b == 0 ? literal : null;
            case IDIV, LDIV -> b == 1 ? a : null;
            case IREM, LREM -> b == 1 || b == -1 ? Literal.zero(a.type()) : null;
            case ISHL, ISHR, IUSHR -> b % Integer.SIZE == 0 ? a : null;
            case LSHL, LSHR, LUSHR -> b % Long.SIZE == 0 ? a : null;
            case IOR, LOR -> b == 0 ? a : b == -1 ? literal : null;
            case LAND -> b == -1 ? a : b == 0 ? literal : null;
            case IAND -> b == 0 ? literal : masksNothing(a, literal.asInt()) ? a : null;
            default -> null;
        };
    }

    private static boolean masksNothing(Value a, int mask) {
        return mask == -1 || (mask == 1 && Definitions.fits(a, 'Z')) || (mask == 0xFFFF && Definitions.fits(a, 'C'));
    }
}
