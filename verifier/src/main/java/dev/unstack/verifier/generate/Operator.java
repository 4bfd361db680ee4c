package dev.unstack.verifier.generate;

import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A binary operator on a numeric type.
 *
 * @param intOpcode the opcode that it has for ints
 */
record Operator(Type type, int intOpcode) {
    private static final int[] ARITHMETIC = {
        Opcodes.IADD, Opcodes.IADD, Opcodes.ISUB, Opcodes.ISUB, Opcodes.IMUL, Opcodes.IDIV, Opcodes.IREM
    };
    private static final int[] BITWISE = {
        Opcodes.IAND, Opcodes.IOR, Opcodes.IXOR, Opcodes.ISHL, Opcodes.ISHR, Opcodes.IUSHR
    };

    static Operator any(Type type, Choices choices) {
        return new Operator(type, choices.among(Types.isIntegral(type) && choices.percent(45) ? BITWISE : ARITHMETIC));
    }

    /** Mostly one that a law links with this one: itself, its inverse, or its twin. */
    Operator relative(Choices choices) {
        return choices.among(List.of(this, this, inverse(), twin(), any(type, choices), any(type, choices)));
    }

    /** The operator that is most easily taken for this one. */
    Operator twin() {
        return new Operator(
                type,
                switch (intOpcode) {
                    case Opcodes.IADD -> Opcodes.ISUB;
                    case Opcodes.ISUB, Opcodes.IMUL, Opcodes.IXOR -> Opcodes.IADD;
                    case Opcodes.IDIV -> Opcodes.IREM;
                    case Opcodes.IREM -> Opcodes.IDIV;
                    case Opcodes.ISHR, Opcodes.ISHL -> Opcodes.IUSHR;
                    case Opcodes.IUSHR -> Opcodes.ISHR;
                    case Opcodes.IAND -> Opcodes.IOR;
                    default -> Opcodes.IAND;
                });
    }

    /** The operator that undoes this one, or nearly does. */
    Operator inverse() {
        return new Operator(
                type,
                switch (intOpcode) {
                    case Opcodes.IADD -> Opcodes.ISUB;
                    case Opcodes.ISUB -> Opcodes.IADD;
                    case Opcodes.IMUL -> Opcodes.IDIV;
                    case Opcodes.IDIV -> Opcodes.IMUL;
                    case Opcodes.ISHL -> Opcodes.ISHR;
                    case Opcodes.ISHR, Opcodes.IUSHR -> Opcodes.ISHL;
                    default -> intOpcode;
                });
    }

    Type rightOperand() {
        boolean isShift = intOpcode == Opcodes.ISHL || intOpcode == Opcodes.ISHR || intOpcode == Opcodes.IUSHR;
        return isShift ? Type.INT_TYPE : type;
    }

    boolean mayThrow() {
        return Types.isIntegral(type) && (intOpcode == Opcodes.IDIV || intOpcode == Opcodes.IREM);
    }

    void emit(MethodVisitor code) {
        code.visitInsn(type.getOpcode(intOpcode));
    }
}
