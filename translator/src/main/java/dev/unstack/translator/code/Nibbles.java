package dev.unstack.translator.code;

import java.util.Arrays;

/** A growing string of four-bit digits, the unit in which the fields of an instruction are measured. */
final class Nibbles {
    /**
     * A number is written in the shortest of five forms. Form {@code i} starts with {@code i} one bits, then a zero
     * bit unless it is the last, and has this many nibbles in all.
     */
    private static final int[] NUMBER_LENGTHS = {2, 3, 4, 5, 9};

    private static final int LAST_FORM = NUMBER_LENGTHS.length - 1;

    private byte[] digits = new byte[64];
    private int length;

    int length() {
        return length;
    }

    int get(int index) {
        return digits[index];
    }

    void truncate(int newLength) {
        length = newLength;
    }

    void add(int nibble) {
        if (length == digits.length) {
            digits = Arrays.copyOf(digits, 2 * length);
        }
        digits[length++] = (byte) (nibble & 0xF);
    }

    /** Adds an unsigned number: two nibbles below 128, three below 1,024, and so on. */
    void addNumber(int value) {
        int form = 0;
        while (form < LAST_FORM && value >>> valueBits(form) != 0) {
            form++;
        }
        int rest = NUMBER_LENGTHS[form] - 1;
        add(0xF0 >> form | (form == LAST_FORM ? 0 : value >>> (4 * rest)));
        for (int i = rest - 1; i >= 0; i--) {
            add(value >>> (4 * i));
        }
    }

    /** Adds a number that is short when near zero on either side. */
    void addSigned(int value) {
        addNumber(value << 1 ^ value >> 31);
    }

    private static int valueBits(int form) {
        return 4 * NUMBER_LENGTHS[form] - form - 1;
    }

    /** Reads what {@link Nibbles} writes. */
    abstract static class Reader {
        abstract int next();

        final int number() {
            int first = next();
            int form = Integer.numberOfLeadingZeros(~(first << 28));
            int value = first & 7 >> form;
            for (int i = 1; i < NUMBER_LENGTHS[form]; i++) {
                value = value << 4 | next();
            }
            return value;
        }

        final int signed() {
            int folded = number();
            return folded >>> 1 ^ -(folded & 1);
        }
    }
}
