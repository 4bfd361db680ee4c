package dev.unstack.translator.encode;

import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.ByteArrayList;

/** Lays out the instructions of one method. A branch holds the distance from its own start. */
final class FieldWriter {
    private final Encoding encoding;
    private final List<Fields> instructions;
    private final ByteArrayList out = new ByteArrayList();
    private final int[] fetched;

    /** Where the instructions were found to start in the last round, and then their end. */
    private int[] offsets;

    private boolean hasDistances;

    FieldWriter(Encoding encoding, List<Fields> instructions) {
        this.encoding = encoding;
        this.instructions = instructions;
        offsets = new int[instructions.size() + 1];
        fetched = new int[instructions.size()];
    }

    /** Distances decide sizes and sizes distances. Starting from no distance at all, both only grow, until they fit. */
    EncodedCode write() {
        while (true) {
            int[] found = new int[offsets.length];
            out.clear();
            for (int index = 0; index < instructions.size(); index++) {
                writeInstruction(index);
                found[index + 1] = out.size();
            }
            if (!hasDistances || Arrays.equals(found, offsets)) {
                return new EncodedCode(out.toArray(), found, fetched);
            }
            offsets = found;
        }
    }

    private void writeInstruction(int index) {
        int start = out.size();
        Fields instruction = instructions.get(index);
        unsigned(instruction.opcode, 1);
        for (int i = 0; i < instruction.fields.size(); i++) {
            Fields.Field field = instruction.fields.get(i);
            writeField(field.kind(), field.value(), index);
        }
        if (instruction.cases == null) {
            fetched[index] = encoding.padded(out.size() - start);
        } else {
            fetched[index] = writeCases(instruction.cases, index, start);
        }
        while (out.size() % encoding.unit != 0) {
            out.add((byte) 0);
        }
    }

    private void writeField(Fields.Kind kind, int value, int index) {
        switch (kind) {
            case REGISTER -> writeRegister(value);
            case CONSTANT -> writeConstant(value);
            case POOLED -> {
                boolean isNear = value < Codes.unsignedEscape(1);
                fixed(isNear ? Codes.NEAR_POOLED : Codes.FAR_POOLED, 1);
                unsigned(value, isNear ? 1 : 2);
            }
            case NOTHING -> fixed(Codes.NOTHING, 1);
            case INDEX -> unsigned(value, encoding.indexWidth);
            case UNSIGNED -> unsigned(value, 1);
            case SIGNED -> signed(value, 1);
            case SHORT -> fixed(value, 2);
            case TARGET -> signed(distance(index, value), encoding.indexWidth);
        }
    }

    private void writeRegister(int number) {
        if (number < Codes.FIRST_CONSTANT) {
            fixed(number, 1);
        } else {
            fixed(Codes.WIDE_REGISTER, 1);
            unsigned(number - Codes.FIRST_CONSTANT, 1);
        }
    }

    private void writeConstant(int value) {
        if (value >= Codes.LEAST_CONSTANT && value <= Codes.GREATEST_CONSTANT) {
            fixed(Codes.FIRST_CONSTANT + value - Codes.LEAST_CONSTANT, 1);
        } else {
            boolean isByte = value == (byte) value;
            fixed(isByte ? Codes.BYTE_CONSTANT : Codes.SHORT_CONSTANT, 1);
            fixed(value, isByte ? 1 : 2);
        }
    }

    /** Writes flags, the number of entries, the default, a table's first key, and the entries. Returns what is read. */
    private int writeCases(SwitchCases cases, int index, int start) {
        int[] keys = cases.keys;
        int width = 2;
        for (int target : cases.targets) {
            width = Codes.fitsSigned(distance(index, target), width) ? width : Integer.BYTES;
        }
        boolean isTable = cases.suitsTable();
        fixed((isTable ? SwitchCases.TABLE : 0) | (width == 2 ? 0 : SwitchCases.WIDE), 1);
        unsigned(isTable ? (int) cases.range() : keys.length, 2);
        fixed(distance(index, cases.targets[keys.length]), width);
        if (isTable) {
            fixed(keys[0], Integer.BYTES);
        }
        int header = encoding.padded(out.size() - start);
        for (int i = 0; i < keys.length; i++) {
            if (!isTable) {
                fixed(keys[i], Integer.BYTES);
            }
            for (int holes = isTable && i > 0 ? keys[i] - keys[i - 1] - 1 : 0; holes > 0; holes--) {
                fixed(Codes.signedEscape(width), width);
            }
            fixed(distance(index, cases.targets[i]), width);
        }
        return isTable
                ? header + encoding.padded(width)
                : header + EncodedCode.searchSteps(keys.length) * encoding.padded(Integer.BYTES + width);
    }

    private int distance(int from, int to) {
        hasDistances = true;
        return (offsets[to] - offsets[from]) / encoding.unit;
    }

    private void unsigned(int value, int width) {
        if (width == Integer.BYTES || value < Codes.unsignedEscape(width)) {
            fixed(value, width);
        } else {
            fixed(Codes.unsignedEscape(width), width);
            unsigned(value, 2 * width);
        }
    }

    private void signed(int value, int width) {
        if (Codes.fitsSigned(value, width)) {
            fixed(value, width);
        } else {
            fixed(Codes.signedEscape(width), width);
            signed(value, 2 * width);
        }
    }

    private void fixed(int value, int width) {
        for (int i = width - 1; i >= 0; i--) {
            out.add((byte) (value >> (Byte.SIZE * i)));
        }
    }
}
