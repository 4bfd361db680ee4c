package dev.unstack.verifier.generate;

import org.objectweb.asm.Type;

/** Numeric constants, mostly those at which identities fail, conversions saturate or encodings change form. */
final class EdgeValues {
    private static final int[] SMALL = {0, 0, 0, 1, 1, -1, -1, 2, 2, 3, 4, 5, -2, 7, 8};
    private static final int[] INT_BOUNDARY_BITS = {3, 4, 5, 5, 6, 6, 7, 8, 15, 16, 24, 30, 31, 31, 31};
    private static final int[] LONG_BOUNDARY_BITS = {5, 6, 7, 15, 31, 31, 32, 32, 53, 62, 63, 63, 63};
    private static final double[] SPECIAL = {
        Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, -0.0, 0.5, -1.5, 0.1
    };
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
}
