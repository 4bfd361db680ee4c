package dev.unstack.translator.stackcode;

import static dev.unstack.translator.stackcode.StackOpcodes.*;
import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.stackcode.StackInstruction.CallSite;
import dev.unstack.translator.stackcode.StackInstruction.NewArray;
import dev.unstack.translator.stackcode.StackInstruction.OnField;
import dev.unstack.translator.stackcode.StackInstruction.OnMethod;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import org.objectweb.asm.Type;

/**
 * What an instruction takes from the operand stack and what it leaves there, with the top last.
 *
 * <p>A value is one of the letters {@code IJFDL}. A shuffle does not know what it moves, so it has a small letter for
 * each slot: {@code dup_x1} turns {@code ab} into {@code bab}.
 *
 * @param popped the values taken
 * @param pushed the values left
 */
public record StackEffect(String popped, String pushed) {
    /** The types in the order in which bytecode numbers its typed opcodes; the last three are only in arrays. */
    private static final String TYPES = "IJFDLIII";

    /** {@return the effect of an instruction} */
    public static StackEffect of(StackInstruction instruction) {
        int opcode = instruction.opcode();
        if (opcode == INITIALISE) {
            return new StackEffect("", "");
        } else if (instruction instanceof Push push) {
            return new StackEffect("", letterOf(push.constant().type()));
        } else if (instruction instanceof OnField access) {
            String holder = opcode == GETFIELD || opcode == PUTFIELD ? "L" : "";
            String value = letterOf(access.field().descriptor());
            return opcode == GETFIELD || opcode == GETSTATIC
                    ? new StackEffect(holder, value)
                    : new StackEffect(holder + value, "");
        } else if (instruction instanceof OnMethod call) {
            return ofCall(opcode != INVOKESTATIC, call.method().descriptor());
        } else if (instruction instanceof CallSite call) {
            return ofCall(false, call.site().descriptor());
        } else if (instruction instanceof NewArray array) {
            return new StackEffect("I".repeat(array.dimensions()), "L");
        }
        String both = of(opcode);
        int arrow = both.indexOf('>');
        return new StackEffect(both.substring(0, arrow), both.substring(arrow + 1));
    }

    /** {@return the effect of a call} */
    public static StackEffect ofCall(boolean hasReceiver, String descriptor) {
        StringBuilder arguments = new StringBuilder(hasReceiver ? "L" : "");
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            arguments.append(letterOf(argument.getDescriptor()));
        }
        return new StackEffect(
                arguments.toString(), letterOf(Type.getReturnType(descriptor).getDescriptor()));
    }

    private static String letterOf(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'V' -> "";
            case 'L', '[' -> "L";
            case 'J', 'F', 'D' -> descriptor;
            default -> "I";
        };
    }

    private static String of(int opcode) {
        return switch (opcode) {
            case NOP, IINC, GOTO, RET, RETURN -> ">";
            case ACONST_NULL, NEW, JSR -> ">L";
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD -> typed(">T", opcode - ILOAD);
            case ISTORE, LSTORE, FSTORE, DSTORE, ASTORE -> typed("T>", opcode - ISTORE);
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> typed("LI>T", opcode - IALOAD);
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE ->
                typed("LIT>", opcode - IASTORE);
            case POP -> "a>";
            case POP2 -> "ab>";
            case DUP -> "a>aa";
            case DUP_X1 -> "ab>bab";
            case DUP_X2 -> "abc>cabc";
            case DUP2 -> "ab>abab";
            case DUP2_X1 -> "abc>bcabc";
            case DUP2_X2 -> "abcd>cdabcd";
            case SWAP -> "ab>ba";
            case IADD, LADD, FADD, DADD, ISUB, LSUB, FSUB, DSUB, IMUL, LMUL, FMUL, DMUL ->
                typed("TT>T", (opcode - IADD) % 4);
            case IDIV, LDIV, FDIV, DDIV, IREM, LREM, FREM, DREM -> typed("TT>T", (opcode - IDIV) % 4);
            case INEG, LNEG, FNEG, DNEG -> typed("T>T", opcode - INEG);
            case ISHL, LSHL, ISHR, LSHR, IUSHR, LUSHR -> typed("TI>T", (opcode - ISHL) % 2);
            case IAND, LAND, IOR, LOR, IXOR, LXOR -> typed("TT>T", (opcode - IAND) % 2);
            case I2L, I2F, I2D -> "I>" + "JFD".charAt(opcode - I2L);
            case L2I, L2F, L2D -> "J>" + "IFD".charAt(opcode - L2I);
            case F2I, F2L, F2D -> "F>" + "IJD".charAt(opcode - F2I);
            case D2I, D2L, D2F -> "D>" + "IJF".charAt(opcode - D2I);
            case I2B, I2C, I2S -> "I>I";
            case LCMP -> "JJ>I";
            case FCMPL, FCMPG -> "FF>I";
            case DCMPL, DCMPG -> "DD>I";
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, TABLESWITCH, LOOKUPSWITCH -> "I>";
            case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> "II>";
            case IF_ACMPEQ, IF_ACMPNE -> "LL>";
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN -> typed("T>", opcode - IRETURN);
            case IFNULL, IFNONNULL, IF_SELECTS, IF_NOT_SELECTS, ATHROW, MONITORENTER, MONITOREXIT, NULL_CHECK -> "L>";
            case ARRAYLENGTH, INSTANCEOF -> "L>I";
            case CHECKCAST -> "L>L";
            default -> ofFusedComparison(opcode);
        };
    }

    private static String ofFusedComparison(int opcode) {
        if (!isFusedComparison(opcode)) {
            throw new IllegalArgumentException("opcode " + opcode + " is unknown, or lacks its operand");
        }
        return opcode < IF_FCMPEQ ? "JJ>" : opcode < IF_DCMPEQ ? "FF>" : "DD>";
    }

    private static String typed(String pattern, int type) {
        return pattern.replace('T', TYPES.charAt(type));
    }

    /** {@return how many slots some values take} */
    public static int slotsOf(String values) {
        int slots = 0;
        for (int i = 0; i < values.length(); i++) {
            slots += isWide(values.charAt(i)) ? 2 : 1;
        }
        return slots;
    }

    static boolean isWide(char type) {
        return type == 'J' || type == 'D';
    }

    /** {@return whether an instruction may end in an exception that a handler of its own method can catch} */
    public static boolean canThrow(StackInstruction instruction) {
        int opcode = instruction.opcode();
        if (instruction instanceof Push push) {
            return !isLiteral(push.constant());
        }
        return switch (opcode) {
            case IDIV, LDIV, IREM, LREM, NULL_CHECK, INITIALISE -> true;
            default ->
                (opcode >= IALOAD && opcode <= SALOAD)
                        || (opcode >= IASTORE && opcode <= SASTORE)
                        || (opcode >= GETSTATIC && opcode <= MULTIANEWARRAY);
        };
    }

    /** {@return whether a constant is a number or a string, which needs no linking} */
    public static boolean isLiteral(Constant constant) {
        return constant instanceof Constant.OfString
                || (constant.type().length() == 1 && !(constant instanceof Constant.Dynamic));
    }
}
