package dev.unstack.translator.classfile;

import org.objectweb.asm.Opcodes;

/** The encodings of JVMS chapter 6 that ASM's {@link Opcodes} hides, and the size of each opcode. */
public final class RawOpcodes {
    /** The opcode of {@code ldc_w}. */
    public static final int LDC_W = 19;
    /** The opcode of {@code ldc2_w}. */
    public static final int LDC2_W = 20;
    /** The opcode of {@code iload_0}, which those for slots 1 to 3 follow. */
    public static final int ILOAD_0 = 26;
    /** The opcode of {@code lload_0}, which those for slots 1 to 3 follow. */
    public static final int LLOAD_0 = 30;
    /** The opcode of {@code fload_0}, which those for slots 1 to 3 follow. */
    public static final int FLOAD_0 = 34;
    /** The opcode of {@code dload_0}, which those for slots 1 to 3 follow. */
    public static final int DLOAD_0 = 38;
    /** The opcode of {@code aload_0}, which those for slots 1 to 3 follow. */
    public static final int ALOAD_0 = 42;
    /** The opcode of {@code istore_0}, which those for slots 1 to 3 follow. */
    public static final int ISTORE_0 = 59;
    /** The opcode of {@code lstore_0}, which those for slots 1 to 3 follow. */
    public static final int LSTORE_0 = 63;
    /** The opcode of {@code fstore_0}, which those for slots 1 to 3 follow. */
    public static final int FSTORE_0 = 67;
    /** The opcode of {@code dstore_0}, which those for slots 1 to 3 follow. */
    public static final int DSTORE_0 = 71;
    /** The opcode of {@code astore_0}, which those for slots 1 to 3 follow. */
    public static final int ASTORE_0 = 75;
    /** The opcode of {@code wide}. */
    public static final int WIDE = 196;
    /** The opcode of {@code goto_w}. */
    public static final int GOTO_W = 200;
    /** The opcode of {@code jsr_w}. */
    public static final int JSR_W = 201;

    /** One more than the highest opcode that a class file may hold. */
    public static final int COUNT = 202;

    // Every walk over bytecode asks for these at every step.
    private static final byte[] LENGTHS = new byte[256];
    private static final short[] OPERATIONS = new short[256];

    static {
        for (int opcode = 0; opcode < LENGTHS.length; opcode++) {
            LENGTHS[opcode] = (byte) lengthByRule(opcode);
            OPERATIONS[opcode] = (short) operationByRule(opcode);
        }
    }

    private RawOpcodes() {}

    /** The size in bytes of an instruction, or 0 for {@code wide} and the two switches, whose size varies. */
    static int length(int opcode) {
        return LENGTHS[opcode];
    }

    private static int lengthByRule(int opcode) {
        return switch (opcode) {
            case WIDE, Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> 0;
            case Opcodes.BIPUSH, Opcodes.LDC, Opcodes.RET, Opcodes.NEWARRAY -> 2;
            case Opcodes.ILOAD, Opcodes.LLOAD, Opcodes.FLOAD, Opcodes.DLOAD, Opcodes.ALOAD -> 2;
            case Opcodes.ISTORE, Opcodes.LSTORE, Opcodes.FSTORE, Opcodes.DSTORE, Opcodes.ASTORE -> 2;
            case Opcodes.SIPUSH, LDC_W, LDC2_W, Opcodes.IINC -> 3;
            case Opcodes.GETSTATIC, Opcodes.PUTSTATIC, Opcodes.GETFIELD, Opcodes.PUTFIELD -> 3;
            case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKESPECIAL, Opcodes.INVOKESTATIC -> 3;
            case Opcodes.NEW, Opcodes.ANEWARRAY, Opcodes.CHECKCAST, Opcodes.INSTANCEOF -> 3;
            case Opcodes.MULTIANEWARRAY -> 4;
            case Opcodes.INVOKEINTERFACE, Opcodes.INVOKEDYNAMIC, GOTO_W, JSR_W -> 5;
            default -> isBranch(opcode) ? 3 : 1;
        };
    }

    /** The general form of an opcode that is a short or long encoding of another. */
    static int operation(int opcode) {
        return OPERATIONS[opcode];
    }

    private static int operationByRule(int opcode) {
        if (opcode >= ILOAD_0 && opcode < ALOAD_0 + 4) {
            return Opcodes.ILOAD + (opcode - ILOAD_0) / 4;
        }
        if (opcode >= ISTORE_0 && opcode < ASTORE_0 + 4) {
            return Opcodes.ISTORE + (opcode - ISTORE_0) / 4;
        }
        return switch (opcode) {
            case LDC_W, LDC2_W -> Opcodes.LDC;
            case GOTO_W -> Opcodes.GOTO;
            case JSR_W -> Opcodes.JSR;
            default -> opcode;
        };
    }

    /** The slot that a one-byte load or store stands for. */
    static int impliedSlot(int opcode) {
        return (opcode - (opcode < ISTORE_0 ? ILOAD_0 : ISTORE_0)) % 4;
    }

    /** Whether the instruction has one target: a conditional branch, {@code goto} or {@code jsr}. */
    public static boolean isBranch(int opcode) {
        return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.JSR) || (opcode >= Opcodes.IFNULL && opcode <= JSR_W);
    }

    /** {@return whether an opcode is {@code tableswitch} or {@code lookupswitch}} */
    public static boolean isSwitch(int opcode) {
        return opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH;
    }

    /** {@return whether an opcode is one of the six returns} */
    public static boolean isReturn(int opcode) {
        return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    }

    /** Whether control can pass straight to the next instruction. After {@code jsr} it cannot. */
    public static boolean fallsThrough(int operation) {
        return operation != Opcodes.ATHROW && (operation < Opcodes.GOTO || operation > Opcodes.RETURN);
    }
}
