package dev.unstack.translator.encode;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.Bytecode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How instructions are laid out as bytes. Code size and bytes fetched are measured in one of these. */
public enum Encoding {
    /** Whole bytes, as in bytecode: one for an opcode or an operand, two for a pool index or a branch. */
    BYTES(1, 2),
    /** One 32-bit word of 8-bit fields for an instruction, and more words where they do not fit. */
    WORD32(4, 1);

    /** Instructions are padded to a multiple of so many bytes, and branches count in them. */
    final int unit;

    /** The bytes that a pool index or a branch takes, unless it needs a wider form. */
    final int indexWidth;

    Encoding(int unit, int indexWidth) {
        this.unit = unit;
        this.indexWidth = indexWidth;
    }

    /**
     * {@return the encoding of this name}
     *
     * @throws BadInputException if there is none
     */
    public static Encoding named(String name) {
        List<String> keys = new ArrayList<>();
        for (Encoding encoding : values()) {
            if (encoding.key().equals(name)) {
                return encoding;
            }
            keys.add(encoding.key());
        }
        throw new BadInputException(
                "there is no encoding named '" + name + "'; the encodings are " + String.join(", ", keys));
    }

    /** {@return the name on the command line and in reports} */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** {@return the instructions of one method, encoded} */
    public EncodedCode encode(List<Fields> instructions) {
        return new FieldWriter(this, instructions).write();
    }

    /** {@return bytecode in this encoding} In {@link #BYTES}, that is the code of the class file as it stands. */
    public EncodedCode encode(Bytecode code) {
        return this == BYTES ? BytecodeFields.asItStands(code) : encode(BytecodeFields.of(code));
    }

    /** {@return a reader of bytes that were encoded in this way} */
    public FieldReader reader(byte[] bytes) {
        return new FieldReader(this, bytes);
    }

    int padded(int bytes) {
        return (bytes + unit - 1) / unit * unit;
    }
}
