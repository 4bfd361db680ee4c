package dev.unstack.translator.encode;

import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Reads encoded instructions back, for a machine that knows from each opcode which {@link Fields} follow. A target is
 * read as an offset in bytes, which {@link #indexAt} turns into an index once all instructions have been read.
 */
public final class FieldReader {
    private final Encoding encoding;
    private final byte[] bytes;
    private final IntArrayList starts = new IntArrayList();
    private int position;

    FieldReader(Encoding encoding, byte[] bytes) {
        this.encoding = encoding;
        this.bytes = bytes;
    }

    /** {@return whether another instruction follows the one that has been read} */
    public boolean hasNext() {
        return encoding.padded(position) < bytes.length;
    }

    /** {@return the opcode of the next instruction} */
    public int opcode() {
        position = encoding.padded(position);
        starts.add(position);
        return unsigned(1);
    }

    /** {@return the next field, which is an operand of any of the four kinds} */
    public Fields.Field operand() {
        int first = bytes[position++] & 0xFF;
        return switch (first) {
            case Codes.NOTHING -> new Fields.Field(Fields.Kind.NOTHING, 0);
            case Codes.WIDE_REGISTER -> new Fields.Field(Fields.Kind.REGISTER, Codes.FIRST_CONSTANT + unsigned(1));
            case Codes.BYTE_CONSTANT -> new Fields.Field(Fields.Kind.CONSTANT, fixed(1));
            case Codes.SHORT_CONSTANT -> new Fields.Field(Fields.Kind.CONSTANT, fixed(2));
            case Codes.NEAR_POOLED -> new Fields.Field(Fields.Kind.POOLED, unsigned(1));
            case Codes.FAR_POOLED -> new Fields.Field(Fields.Kind.POOLED, unsigned(2));
            default ->
                first < Codes.FIRST_CONSTANT
                        ? new Fields.Field(Fields.Kind.REGISTER, first)
                        : new Fields.Field(Fields.Kind.CONSTANT, first - Codes.FIRST_CONSTANT + Codes.LEAST_CONSTANT);
        };
    }

    /** {@return the value of the next field, whose kind is known} */
    public int read(Fields.Kind kind) {
        return switch (kind) {
            case REGISTER, CONSTANT, POOLED, NOTHING -> operand().value();
            case INDEX -> unsigned(encoding.indexWidth);
            case UNSIGNED -> unsigned(1);
            case SIGNED -> signed(1);
            case SHORT -> fixed(2);
            case TARGET -> offsetOf(signed(encoding.indexWidth));
        };
    }

    /** {@return the cases that end a switch} */
    public SwitchCases cases() {
        int flags = fixed(1);
        boolean isTable = (flags & SwitchCases.TABLE) != 0;
        int width = (flags & SwitchCases.WIDE) == 0 ? 2 : Integer.BYTES;
        int entries = unsigned(2);
        int otherwise = offsetOf(fixed(width));
        int firstKey = isTable ? fixed(Integer.BYTES) : 0;
        IntArrayList keys = new IntArrayList();
        IntArrayList targets = new IntArrayList();
        for (int i = 0; i < entries; i++) {
            int key = isTable ? firstKey + i : fixed(Integer.BYTES);
            int distance = fixed(width);
            if (distance != Codes.signedEscape(width)) {
                keys.add(key);
                targets.add(offsetOf(distance));
            }
        }
        return new SwitchCases(keys.toArray(), targets.with(otherwise).toArray());
    }

    /** {@return the index of the instruction that was read at an offset} */
    public int indexAt(int offset) {
        return starts.binarySearch(offset);
    }

    private int offsetOf(int distance) {
        return starts.getLast() + distance * encoding.unit;
    }

    private int unsigned(int width) {
        if (width == Integer.BYTES) {
            return fixed(width);
        }
        int value = fixed(width) & Codes.unsignedEscape(width);
        return value == Codes.unsignedEscape(width) ? unsigned(2 * width) : value;
    }

    private int signed(int width) {
        int value = fixed(width);
        return Codes.fitsSigned(value, width) ? value : signed(2 * width);
    }

    private int fixed(int width) {
        int value = bytes[position++];
        for (int i = 1; i < width; i++) {
            value = (value << Byte.SIZE) | (bytes[position++] & 0xFF);
        }
        return value;
    }
}
