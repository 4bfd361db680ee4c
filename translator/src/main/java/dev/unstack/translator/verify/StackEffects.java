package dev.unstack.translator.verify;

import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.D2F;
import static org.objectweb.asm.Opcodes.D2I;
import static org.objectweb.asm.Opcodes.D2L;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DCONST_1;
import static org.objectweb.asm.Opcodes.DDIV;
import static org.objectweb.asm.Opcodes.DMUL;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.DSUB;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.F2I;
import static org.objectweb.asm.Opcodes.F2L;
import static org.objectweb.asm.Opcodes.FADD;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.FCONST_1;
import static org.objectweb.asm.Opcodes.FCONST_2;
import static org.objectweb.asm.Opcodes.FDIV;
import static org.objectweb.asm.Opcodes.FMUL;
import static org.objectweb.asm.Opcodes.FNEG;
import static org.objectweb.asm.Opcodes.FREM;
import static org.objectweb.asm.Opcodes.FSUB;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2D;
import static org.objectweb.asm.Opcodes.I2F;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_2;
import static org.objectweb.asm.Opcodes.ICONST_3;
import static org.objectweb.asm.Opcodes.ICONST_4;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2F;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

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
            case SWAP -> new Shuffle(2, 1, "10");
            default -> throw new IllegalArgumentException("opcode " + operation + " moves no slots");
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
