package dev.unstack.verifier.faulty;

import static dev.unstack.verifier.faulty.FaultyPass.insertBefore;
import static dev.unstack.verifier.faulty.FaultyPass.is;
import static dev.unstack.verifier.faulty.FaultyPass.perInstruction;
import static dev.unstack.verifier.faulty.FaultyPass.rewrite;

import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import java.util.List;

/** Identities of school algebra that do not hold for machine numbers. */
final class ArithmeticMistakes {
    static final List<FaultyPass> ALL = List.of(
            perInstruction("float-minus-itself", ArithmeticMistakes::floatMinusItself),
            perInstruction("float-plus-zero", ArithmeticMistakes::floatPlusZero),
            perInstruction("float-times-zero", ArithmeticMistakes::floatTimesZero),
            perInstruction("float-reassociation", ArithmeticMistakes::floatReassociation),
            perInstruction("float-equals-itself", ArithmeticMistakes::floatEqualsItself),
            perInstruction("unmasked-shift", ArithmeticMistakes::unmaskedShift),
            perInstruction("shifts-added", ArithmeticMistakes::shiftsAdded),
            perInstruction("division-as-shift", ArithmeticMistakes::divisionAsShift),
            perInstruction("remainder-as-mask", ArithmeticMistakes::remainderAsMask),
            perInstruction("lossy-round-trip", ArithmeticMistakes::lossyRoundTrip),
            perInstruction("compare-by-subtraction", ArithmeticMistakes::compareBySubtraction));

    private ArithmeticMistakes() {}

    /** Wrong for NaN and the infinities. */
    private static void floatMinusItself(Instruction it) {
        if (is(it, Opcode.FSUB, Opcode.DSUB) && it.operand(0).equals(it.operand(1))) {
            it.replaceWith(Literal.zero(it.type()));
        }
    }

    /** Wrong for negative zero. */
    private static void floatPlusZero(Instruction it) {
        if (is(it, Opcode.FADD, Opcode.DADD) && it.operand(1).equals(Literal.zero(it.type()))) {
            it.replaceWith(it.operand(0));
        }
    }

    private static void floatTimesZero(Instruction it) {
        if (is(it, Opcode.FMUL, Opcode.DMUL) && it.operand(1).equals(Literal.zero(it.type()))) {
            it.replaceWith(it.operand(1));
        }
    }

    /** Rounds once where the program rounds twice. */
    private static void floatReassociation(Instruction it) {
        if (is(it, Opcode.FADD, Opcode.DADD, Opcode.FMUL, Opcode.DMUL) && endsChainOfConstants(it)) {
            Instruction inner = (Instruction) it.operand(0);
            rewrite(it, it.opcode(), inner.operand(0), insertBefore(it, it.opcode(), inner.operand(1), it.operand(1)));
        }
    }

    private static boolean endsChainOfConstants(Instruction it) {
        return it.operand(1) instanceof Literal
                && it.operand(0) instanceof Instruction inner
                && inner.opcode() == it.opcode()
                && inner.operand(1) instanceof Literal;
    }

    private static void floatEqualsItself(Instruction it) {
        if (is(it, Opcode.FCMPL, Opcode.FCMPG, Opcode.DCMPL, Opcode.DCMPG)
                && it.operand(0).equals(it.operand(1))) {
            it.replaceWith(Literal.ofInt(0));
        }
    }

    /** The JVM uses only the low five bits of the distance. */
    private static void unmaskedShift(Instruction it) {
        if (is(it, Opcode.ISHL, Opcode.IUSHR) && it.operand(1) instanceof Literal distance && distance.asInt() >= 32) {
            it.replaceWith(Literal.ofInt(0));
        }
    }

    /** The sum of two distances wraps round where the two shifts would clear the value. */
    private static void shiftsAdded(Instruction it) {
        if (is(it, Opcode.ISHL, Opcode.IUSHR, Opcode.LSHL, Opcode.LUSHR) && endsChainOfConstants(it)) {
            Instruction inner = (Instruction) it.operand(0);
            rewrite(it, it.opcode(), inner.operand(0), insertBefore(it, Opcode.IADD, inner.operand(1), it.operand(1)));
        }
    }

    /** Rounds negative quotients down, not towards zero. */
    private static void divisionAsShift(Instruction it) {
        if (is(it, Opcode.IDIV) && it.operand(1) instanceof Literal divisor && isPowerOfTwo(divisor.asInt())) {
            rewrite(it, Opcode.ISHR, it.operand(0), Literal.ofInt(Integer.numberOfTrailingZeros(divisor.asInt())));
        }
    }

    private static void remainderAsMask(Instruction it) {
        if (is(it, Opcode.IREM) && it.operand(1) instanceof Literal divisor && isPowerOfTwo(divisor.asInt())) {
            rewrite(it, Opcode.IAND, it.operand(0), Literal.ofInt(divisor.asInt() - 1));
        }
    }

    private static boolean isPowerOfTwo(int value) {
        return value > 0 && Integer.bitCount(value) == 1;
    }

    /** A float has only 24 bits of precision. */
    private static void lossyRoundTrip(Instruction it) {
        if (is(it, Opcode.F2I) && it.operand(0) instanceof Instruction inner && is(inner, Opcode.I2F)) {
            it.replaceWith(inner.operand(0));
        }
    }

    /** The difference can overflow. */
    private static void compareBySubtraction(Instruction it) {
        if (is(it, Opcode.LCMP)) {
            rewrite(it, Opcode.LCMP, insertBefore(it, Opcode.LSUB, it.operands()), Literal.ofLong(0));
        }
    }
}
