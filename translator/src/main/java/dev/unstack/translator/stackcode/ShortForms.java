package dev.unstack.translator.stackcode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import dev.unstack.translator.stackcode.StackInstruction.Push;

/** Bytecode's opcodes for small constants and for the first four locals. */
final class ShortForms {
    private static final int SHORT_LOCALS = 4;

    private ShortForms() {}

    /** {@return the opcode of the shortest encoding of an instruction, such as that of {@code iload_1}} */
    static int opcodeOf(StackInstruction instruction) {
        int opcode = instruction.opcode();
        if (instruction instanceof Local local && local.slot() < SHORT_LOCALS && opcode != RET) {
            return StackOpcodes.isLoad(opcode)
                    ? RawOpcodes.ILOAD_0 + SHORT_LOCALS * (opcode - ILOAD) + local.slot()
                    : RawOpcodes.ISTORE_0 + SHORT_LOCALS * (opcode - ISTORE) + local.slot();
        }
        return instruction instanceof Push push ? opcodeOf(push.constant()) : opcode;
    }

    private static int opcodeOf(Constant constant) {
        for (int opcode = ICONST_M1; opcode <= DCONST_1; opcode++) {
            if (ClassFileCode.impliedBy(opcode).equals(constant)) {
                return opcode;
            }
        }
        if (constant instanceof Constant.OfInt number && number.value() == (short) number.value()) {
            return number.value() == (byte) number.value() ? BIPUSH : SIPUSH;
        }
        return StackEffect.isWide(constant.type().charAt(0)) ? RawOpcodes.LDC2_W : LDC;
    }

    /** {@return whether an opcode stands for its constant or its local as well} */
    static boolean impliesOperand(int opcode) {
        return (opcode >= ICONST_M1 && opcode <= DCONST_1)
                || (opcode >= RawOpcodes.ILOAD_0 && opcode < IALOAD)
                || (opcode >= RawOpcodes.ISTORE_0 && opcode < IASTORE);
    }

    /** {@return the instruction that an opcode stands for, given that it implies its operand} */
    static StackInstruction expand(int opcode) {
        if (opcode <= DCONST_1) {
            return new Push(ClassFileCode.impliedBy(opcode));
        }
        boolean isLoad = opcode < IALOAD;
        int form = opcode - (isLoad ? RawOpcodes.ILOAD_0 : RawOpcodes.ISTORE_0);
        return new Local((isLoad ? ILOAD : ISTORE) + form / SHORT_LOCALS, form % SHORT_LOCALS);
    }
}
