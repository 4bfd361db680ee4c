package dev.unstack.translator.code;

import java.util.List;

/**
 * The bytes of one method's register code. Each instruction is a {@link ShortForms form byte}, the rest of its {@link
 * Fields}, and its targets as signed distances in bytes from its own start, padded to a whole byte.
 */
final class Encoding {
    private final List<RegisterInstruction> instructions;
    private final ConstantTable table;
    private final Nibbles fields = new Nibbles();
    // By instruction, with one more entry for the end.
    private final int[] fieldStart;
    private final int[] offset;
    private final int[] form;

    Encoding(RegisterCode code) {
        instructions = code.instructions();
        table = new ConstantTable(code.method());
        int count = instructions.size();
        fieldStart = new int[count + 1];
        offset = new int[count + 1];
        form = new int[count];
        for (int i = 0; i < count; i++) {
            Fields.write(instructions.get(i), fields, table);
            fieldStart[i + 1] = fields.length();
            form[i] = ShortForms.best(instructions.get(i).opcode(), fields, fieldStart[i], fieldStart[i + 1]);
        }
        placeInstructions();
    }

    /** Distances decide sizes and sizes distances. Starting from no distance at all, both only grow, until they fit. */
    private void placeInstructions() {
        int[] size = new int[form.length];
        Nibbles scratch = new Nibbles();
        boolean grew = true;
        while (grew) {
            grew = false;
            for (int i = 0; i < size.length; i++) {
                RegisterInstruction instruction = instructions.get(i);
                if (size[i] == 0 || instruction.targetCount() > 0) {
                    scratch.truncate(0);
                    writeTargets(i, scratch);
                    int nibbles = fieldStart[i + 1] - firstFieldAfterForm(i) + scratch.length();
                    int bytes = (form[i] == ShortForms.ESCAPE ? 2 : 1) + (nibbles + 1) / 2;
                    grew |= bytes > size[i];
                    size[i] = bytes;
                }
            }
            for (int i = 0; i < size.length; i++) {
                offset[i + 1] = offset[i] + size[i];
            }
        }
    }

    private int firstFieldAfterForm(int index) {
        return fieldStart[index] + ShortForms.prefix(form[index]).length();
    }

    private void writeTargets(int index, Nibbles out) {
        for (int target : instructions.get(index).targets) {
            out.addSigned(offset[target] - offset[index]);
        }
    }

    ConstantTable table() {
        return table;
    }

    int size() {
        return offset[form.length];
    }

    int sizeOf(int index) {
        return offset[index + 1] - offset[index];
    }

    byte[] toBytes() {
        byte[] bytes = new byte[size()];
        Nibbles rest = new Nibbles();
        for (int i = 0; i < form.length; i++) {
            int at = offset[i];
            bytes[at++] = (byte) form[i];
            if (form[i] == ShortForms.ESCAPE) {
                bytes[at++] = (byte) instructions.get(i).opcode().ordinal();
            }
            rest.truncate(0);
            for (int n = firstFieldAfterForm(i); n < fieldStart[i + 1]; n++) {
                rest.add(fields.get(n));
            }
            writeTargets(i, rest);
            for (int n = 0; n < rest.length(); n++) {
                bytes[at + n / 2] |= (byte) (rest.get(n) << (n % 2 == 0 ? 4 : 0));
            }
        }
        return bytes;
    }
}
