package dev.unstack.verifier.generate;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Numeric constants, mostly those at which identities fail, conversions saturate or encodings change form. */
final class EdgeValues {
    private static final int[] SMALL = {0, 0, 0, 1, 1, -1, -1, 2, 2, 3, 4, 5, -2, 7, 8};
    private static final int[] INT_BOUNDARY_BITS = {3, 4, 5, 5, 6, 6, 7, 8, 15, 16, 24, 30, 31, 31, 31};
    private static final int[] LONG_BOUNDARY_BITS = {5, 6, 7, 15, 31, 31, 32, 32, 53, 62, 63, 63, 63};
    private static final double[] SPECIAL = {
        Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, -0.0, 0.5, -1.5, 0.1
    };
    private static final double[] FLOAT_OPERANDS = {0, 0, -0.0, 1, 1, -1, 2, 0.5, 3, 10};
    private static final double[] FLOAT_LIMITS = {Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE};
    private static final double[] DOUBLE_LIMITS = {Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE};

    private EdgeValues() {}

    static Number of(Type type, Choices choices) {
        return switch (type.getSort()) {
            case Type.LONG -> integer(choices, LONG_BOUNDARY_BITS);
            case Type.FLOAT -> (float) real(choices, FLOAT_LIMITS);
            case Type.DOUBLE -> real(choices, DOUBLE_LIMITS);
            default -> anInt(choices);
        };
    }

    static int anInt(Choices choices) {
        return (int) integer(choices, INT_BOUNDARY_BITS);
    }

    private static long integer(Choices choices, int[] boundaryBits) {
        int kind = choices.below(10);
        if (kind < 5) {
            return choices.among(SMALL);
        }
        if (kind < 9) {
            long nearPowerOfTwo = (1L << choices.among(boundaryBits)) + choices.among(-1, 0, 0, 1);
            return choices.percent(25) ? -nearPowerOfTwo : nearPowerOfTwo;
        }
        return choices.anyLong();
    }

    private static double real(Choices choices, double[] limits) {
        return switch (choices.below(10)) {
            case 0, 1, 2 -> choices.among(SMALL);
            case 3, 4, 5, 6 -> SPECIAL[choices.below(SPECIAL.length)];
            case 7 -> limits[choices.below(limits.length)] * choices.among(1, -1);
            case 8 -> (double) integer(choices, LONG_BOUNDARY_BITS);
            default -> inexact(choices);
        };
    }

    /** An ordinary number with a full mantissa, so that each operation on it rounds. */
    static double inexact(Choices choices) {
        return choices.between(-100_000, 100_000) / 997.0;
    }

    /** The values at which most laws of arithmetic fail, and some that set bits all over. */
    static List<Number> extremes(Type type, Choices choices) {
        return switch (type.getSort()) {
            case Type.INT ->
                List.of(
                        Integer.MIN_VALUE,
                        Integer.MAX_VALUE,
                        anInt(choices),
                        (int) choices.anyLong(),
                        (int) choices.anyLong(),
                        -choices.below(1000));
            case Type.LONG ->
                List.of(
                        Long.MIN_VALUE,
                        Long.MAX_VALUE,
                        1L << choices.among(31, 32),
                        choices.anyLong(),
                        choices.anyLong(),
                        -choices.below(1000));
            default ->
                List.of(
                        Double.NaN,
                        -0.0,
                        Double.POSITIVE_INFINITY * choices.among(1, -1),
                        type.equals(Type.FLOAT_TYPE) ? Float.MAX_VALUE : Double.MAX_VALUE,
                        of(type, choices),
                        inexact(choices),
                        inexact(choices),
                        inexact(choices));
        };
    }

    /** A right operand for which the operator has a short cut, or seems to have. */
    static Number operandFor(Operator operator, Choices choices) {
        Type type = operator.type();
        if (choices.percent(15)) {
            return of(operator.rightOperand(), choices);
        }
        if (!Types.isIntegral(type)) {
            return choices.percent(35) ? inexact(choices) : FLOAT_OPERANDS[choices.below(FLOAT_OPERANDS.length)];
        }
        int width = Integer.SIZE * type.getSize();
        long power = 1L
                << (choices.percent(75)
                        ? choices.among(1, 1, 2, 2, 3, 4, 8, 16)
                        : choices.among(7, 15, 31, width - 1, choices.below(width)));
        long operand =
                switch (operator.intOpcode()) {
                    case Opcodes.ISHL, Opcodes.ISHR, Opcodes.IUSHR ->
                        choices.among(0, 1, 1, 2, 3, 8, 16, 24, 31, 32, width - 1, width, choices.below(width));
                    case Opcodes.IAND, Opcodes.IOR, Opcodes.IXOR ->
                        choices.among(List.of(power - 1, power - 1, power - 1, -power, power, -1L, 0L));
                    case Opcodes.IMUL, Opcodes.IDIV, Opcodes.IREM ->
                        choices.percent(50)
                                ? power * choices.among(1, 1, 1, -1)
                                : choices.among(0, 1, -1, -1, 3, 3, 5, 6, 7, 9, 10, 15, -3);
                    default -> choices.among(0, 1, 1, 1, -1, 2, 3, 5, -2, 100);
                };
        return type.equals(Type.INT_TYPE) ? (int) operand : operand;
    }

    /** A constant that a rule about two constants may pair with this one, or mistake for it. */
    static Number relativeOf(Number number, Type type, Choices choices) {
        if (!Types.isIntegral(type)) {
            double real = number.doubleValue();
            return choices.among(List.of(real, real, -real, 1 / real, real + 1));
        }
        long value = number.longValue();
        return choices.among(List.of(
                value,
                value,
                value,
                value - 1,
                value - 1,
                value + 1,
                value + 1,
                -value,
                ~value,
                choices.among(32, 32, 64) - value,
                choices.percent(50) ? (1L << value) - 1 : 1L << value));
    }
}
