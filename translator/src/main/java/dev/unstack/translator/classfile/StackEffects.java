package dev.unstack.translator.classfile;

import static org.objectweb.asm.Opcodes.*;

import org.jspecify.annotations.Nullable;

/** What the instructions whose opcode says it all do to the operand stack (JVMS 6.5). */
final class StackEffects {
    /**
     * A rearrangement of slots.
     *
     * @param taken how many slots are popped
     * @param upper how many of them belong to the part that is copied or moved
     * @param order the slots pushed back, each named by its position among those popped, from the bottom
     */
    record Shuffle(int taken, int upper, String order) {
        int given() {
            return order.length();
        }

        int source(int index) {
            return order.charAt(index) - '0';
        }
    }

    private StackEffects() {}

    static Shuffle shuffle(int operation) {
        return switch (operation) {
            case POP -> new Shuffle(1, 1, "");
            case POP2 -> new Shuffle(2, 2, "");
            case DUP -> new Shuffle(1, 1, "00");
            case DUP_X1 -> new Shuffle(2, 1, "101");
            case DUP_X2 -> new Shuffle(3, 1, "2012");
            case DUP2 -> new Shuffle(2, 2, "0101");
            case DUP2_X1 -> new Shuffle(3, 2, "12012");
            case DUP2_X2 -> new Shuffle(4, 2, "230123");
            case SWAP -> new Shuffle(2, 1, "10"); default -> throw new IllegalArgumentException("opcode " + operation + " moves no slots");
        };
    }

    /**
     * The types popped, then the one pushed, as in a descriptor: {@code "JIJ"} takes a long and an int and gives a
     * long. {@code A} is any reference, {@code O} an initialised one, and {@code V} nothing. Null for an instruction
     * whose effect depends on its operands, or on the types it finds.
     */
    static @Nullable String signature(int operation) {
        return switch (operation) {
            case NOP, GOTO -> "V";
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5, BIPUSH, SIPUSH -> "I";
            case LCONST_0, LCONST_1 -> "J";
            case FCONST_0, FCONST_1, FCONST_2 -> "F";
            case DCONST_0, DCONST_1 -> "D";
            case IADD, ISUB, IMUL, IDIV, IREM, ISHL, ISHR, IUSHR, IAND, IOR, IXOR -> "III";
            case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR -> "JJJ";
            case FADD, FSUB, FMUL, FDIV, FREM -> "FFF";
            case DADD, DSUB, DMUL, DDIV, DREM -> "DDD";
            case LSHL, LSHR, LUSHR -> "JIJ";
            case INEG, I2B, I2C, I2S -> "II";
            case LNEG -> "JJ";
            case FNEG -> "FF";
            case DNEG -> "DD";
            case I2L -> "IJ";
            case I2F -> "IF";
            case I2D -> "ID";
            case L2I -> "JI";
            case L2F -> "JF";
            case L2D -> "JD";
            case F2I -> "FI";
            case F2L -> "FJ";
            case F2D -> "FD";
            case D2I -> "DI";
            case D2L -> "DJ";
            case D2F -> "DF";
            case LCMP -> "JJI";
            case FCMPL, FCMPG -> "FFI";
            case DCMPL, DCMPG -> "DDI";
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, TABLESWITCH, LOOKUPSWITCH -> "IV";
            case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> "IIV";
            case IF_ACMPEQ, IF_ACMPNE -> "AAV";
            case IFNULL, IFNONNULL, MONITORENTER, MONITOREXIT -> "AV";
            case INSTANCEOF -> "OI";
            default -> null;
        };
    }

    /**
     * The type that a member of a typed family works on, given the family's {@code int} member: {@code typeOf(FLOAD,
     * ILOAD)} is {@code F}. Every family lists its members in the same order.
     */
    static char typeOf(int operation, int first) {
        return "IJFDABCS".charAt(operation - first);
    }
}
