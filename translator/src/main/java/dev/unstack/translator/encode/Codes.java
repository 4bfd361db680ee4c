package dev.unstack.translator.encode;

/** The byte values that writer and reader agree on. */
final class Codes {
    // The first byte of an operand. Below this it is the number of a register.
    static final int FIRST_CONSTANT = 192;

    // From there on it stands for the constants of this range.
    static final int LEAST_CONSTANT = -8;
    static final int GREATEST_CONSTANT = 49;

    static final int NOTHING = 250;

    // The value follows. As with ldc and ldc_w, a constant's pool index takes one byte if it can.
    static final int WIDE_REGISTER = 251;
    static final int BYTE_CONSTANT = 252;
    static final int SHORT_CONSTANT = 253;
    static final int NEAR_POOLED = 254;
    static final int FAR_POOLED = 255;

    private Codes() {}

    /** The unsigned number of one or two bytes which says that the real one follows, at twice the width. */
    static int unsignedEscape(int width) {
        return (1 << (Byte.SIZE * width)) - 1;
    }

    /** The same for a signed number. In a switch's table it marks a key that has no case. */
    static int signedEscape(int width) {
        return -1 << (Byte.SIZE * width - 1);
    }

    static boolean fitsSigned(int value, int width) {
        return width == Integer.BYTES || (value > signedEscape(width) && value <= ~signedEscape(width));
    }
}
