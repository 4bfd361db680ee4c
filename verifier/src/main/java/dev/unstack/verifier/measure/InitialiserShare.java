package dev.unstack.verifier.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * How much of some code is class initialisers. They run once and are full of constants, which registers take as
 * operands, so a few large tables can decide a program's static figures.
 */
public record InitialiserShare(long instructions, long bytes, long allInstructions, long allBytes) {
    /** The ways in which reports give the share. */
    public enum Part {
        STATIC_INSTRUCTIONS("staticInstructions", "static instructions"),
        CODE_BYTES("codeBytes", "code bytes"),
        PERCENT_OF_INSTRUCTIONS("percentOfStaticInstructions", "% of all instructions"),
        PERCENT_OF_BYTES("percentOfCodeBytes", "% of all code bytes"),
        OTHER_BYTES("otherCodeBytes", "all other code bytes");

        private final String key;
        private final String label;

        Part(String key, String label) {
            this.key = key;
            this.label = label;
        }

        /** The name in JSON and CSV. */
        public String key() {
            return key;
        }

        /** The name for a reader. */
        public String label() {
            return label;
        }

        boolean isPercentage() {
            return this == PERCENT_OF_INSTRUCTIONS || this == PERCENT_OF_BYTES;
        }
    }

    /** A whole number, or a percentage to one decimal. */
    public BigDecimal get(Part part) {
        return switch (part) {
            case STATIC_INSTRUCTIONS -> BigDecimal.valueOf(instructions);
            case CODE_BYTES -> BigDecimal.valueOf(bytes);
            case PERCENT_OF_INSTRUCTIONS -> percent(instructions, allInstructions);
            case PERCENT_OF_BYTES -> percent(bytes, allBytes);
            case OTHER_BYTES -> BigDecimal.valueOf(allBytes - bytes);
        };
    }

    private static BigDecimal percent(long part, long whole) {
        return BigDecimal.valueOf(100 * part).divide(BigDecimal.valueOf(Math.max(whole, 1)), 1, RoundingMode.HALF_UP);
    }
}
