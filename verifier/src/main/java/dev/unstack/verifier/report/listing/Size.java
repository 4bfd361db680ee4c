package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.code.RegisterCode;

/** How much code there is, constant and exception tables aside. */
public record Size(long instructions, long bytes) {
    static final Size ZERO = new Size(0, 0);

    static Size of(Bytecode code) {
        return new Size(code.instructionCount(), code.length());
    }

    static Size of(RegisterCode code) {
        return new Size(code.instructions().size(), code.codeBytes());
    }

    Size plus(Size other) {
        return new Size(instructions + other.instructions, bytes + other.bytes);
    }

    @Override
    public String toString() {
        return instructions
                + (instructions == 1 ? " instruction, " : " instructions, ")
                + bytes
                + (bytes == 1 ? " byte" : " bytes");
    }
}
