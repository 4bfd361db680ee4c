package dev.unstack.verifier.stack;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.SwitchTable;
import dev.unstack.translator.stackcode.StackInstruction;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import dev.unstack.translator.stackcode.StackInstruction.Switch;
import dev.unstack.translator.stackcode.StackOpcodes;
import java.util.List;
import org.objectweb.asm.Type;

/** Fills in the operation of an instruction that needs no linking, and says which {@link Quick} opcode runs it. */
final class Decoder {
    private final Operation op;
    private final StackInstruction instruction;

    Decoder(Operation op, StackInstruction instruction) {
        this.op = op;
        this.instruction = instruction;
    }

    @SuppressWarnings("checkstyle:MethodLength") // one line for each opcode
    int fillIn() {
        int opcode = instruction.opcode();
        return switch (opcode) {
            case NOP -> withWidth(Quick.POP, 0);
            case ILOAD, FLOAD -> local(Quick.PUSH);
            case LLOAD, DLOAD -> local(Quick.PUSH2);
            case ALOAD -> local(Quick.ALOAD);
            case ISTORE, FSTORE -> local(Quick.STORE);
            case LSTORE, DSTORE -> local(Quick.STORE2);
            case ASTORE -> local(Quick.ASTORE);
            case IINC -> increment((Increment) instruction);
            case POP -> withWidth(Quick.POP, 1);
            case POP2 -> withWidth(Quick.POP, 2);
            case DUP_X1 -> dupUnder(1, 2);
            case DUP_X2 -> dupUnder(1, 3);
            case DUP2_X1 -> dupUnder(2, 3);
            case DUP2_X2 -> dupUnder(2, 4);
            case DUP -> Quick.DUP;
            case DUP2 -> Quick.DUP2;
            case SWAP -> Quick.SWAP;
            case IADD -> Quick.IADD;
            case ISUB -> Quick.ISUB;
            case IMUL -> Quick.IMUL;
            case IDIV -> Quick.IDIV;
            case IREM -> Quick.IREM;
            case IAND -> Quick.IAND;
            case IOR -> Quick.IOR;
            case IXOR -> Quick.IXOR;
            case INEG -> Quick.INEG;
            case ISHL -> Quick.ISHL;
            case ISHR -> Quick.ISHR;
            case IUSHR -> Quick.IUSHR;
            case LADD -> Quick.LADD;
            case LSUB -> Quick.LSUB;
            case LMUL -> Quick.LMUL;
            case LDIV -> Quick.LDIV;
            case LREM -> Quick.LREM;
            case LAND -> Quick.LAND;
            case LOR -> Quick.LOR;
            case LXOR -> Quick.LXOR;
            case LNEG -> Quick.LNEG;
            case LSHL -> Quick.LSHL;
            case LSHR -> Quick.LSHR;
            case LUSHR -> Quick.LUSHR;
            case FADD -> Quick.FADD;
            case FSUB -> Quick.FSUB;
            case FMUL -> Quick.FMUL;
            case FDIV -> Quick.FDIV;
            case FNEG -> Quick.FNEG;
            case DADD -> Quick.DADD;
            case DSUB -> Quick.DSUB;
            case DMUL -> Quick.DMUL;
            case DDIV -> Quick.DDIV;
            case DNEG -> Quick.DNEG;
            case I2L -> Quick.I2L;
            case I2F -> Quick.I2F;
            case I2D -> Quick.I2D;
            case L2I -> Quick.L2I;
            case L2F -> Quick.L2F;
            case L2D -> Quick.L2D;
            case F2I -> Quick.F2I;
            case F2L -> Quick.F2L;
            case F2D -> Quick.F2D;
            case D2I -> Quick.D2I;
            case D2L -> Quick.D2L;
            case D2F -> Quick.D2F;
            case I2B -> Quick.I2B;
            case I2C -> Quick.I2C;
            case I2S -> Quick.I2S;
            case LCMP -> Quick.LCMP;
            case IALOAD -> Quick.IALOAD;
            case IASTORE -> Quick.IASTORE;
            case LALOAD -> Quick.LALOAD;
            case LASTORE -> Quick.LASTORE;
            case FALOAD -> Quick.FALOAD;
            case FASTORE -> Quick.FASTORE;
            case DALOAD -> Quick.DALOAD;
            case DASTORE -> Quick.DASTORE;
            case CALOAD -> Quick.CALOAD;
            case CASTORE -> Quick.CASTORE;
            case SALOAD -> Quick.SALOAD;
            case SASTORE -> Quick.SASTORE;
            case AALOAD -> Quick.AALOAD;
            case AASTORE -> Quick.AASTORE;
            case BALOAD -> Quick.BALOAD;
            case BASTORE -> Quick.BASTORE;
            case ARRAYLENGTH -> Quick.ARRAYLENGTH;
            case FCMPL -> ifNan(Quick.FCMP, -1);
            case FCMPG -> ifNan(Quick.FCMP, 1);
            case DCMPL -> ifNan(Quick.DCMP, -1);
            case DCMPG -> ifNan(Quick.DCMP, 1);
            case IFEQ -> Quick.IF_ZERO;
            case IFNE -> negated(Quick.IF_ZERO);
            case IFLT -> withOperand(Quick.IF_BELOW, 0);
            case IFGE -> negated(withOperand(Quick.IF_BELOW, 0));
            case IFLE -> withOperand(Quick.IF_BELOW, 1);
            case IFGT -> negated(withOperand(Quick.IF_BELOW, 1));
            case IF_ICMPEQ -> Quick.IF_EQUAL;
            case IF_ICMPNE -> negated(Quick.IF_EQUAL);
            case IF_ICMPLT -> withOperand(Quick.IF_LESS, 0);
            case IF_ICMPGE -> negated(withOperand(Quick.IF_LESS, 0));
            case IF_ICMPLE -> withOperand(Quick.IF_LESS, 1);
            case IF_ICMPGT -> negated(withOperand(Quick.IF_LESS, 1));
            case IF_ACMPEQ -> Quick.IF_SAME;
            case IF_ACMPNE -> negated(Quick.IF_SAME);
            case IFNULL -> Quick.IF_NULL;
            case IFNONNULL -> negated(Quick.IF_NULL);
            case MONITORENTER -> Quick.LOCK;
            case MONITOREXIT -> Quick.UNLOCK;
            case GOTO -> Quick.JUMP;
            case TABLESWITCH, LOOKUPSWITCH -> table();
            case IRETURN, LRETURN, FRETURN, DRETURN -> returnPrimitive();
            case ARETURN -> Quick.RETURN_REFERENCE;
            case RETURN -> Quick.RETURN_VOID;
            case StackOpcodes.NULL_CHECK -> Quick.NULL_CHECK;
            default -> fusedComparison(opcode);
        };
    }

    /** The outcomes that take the branch are bits of the mask: less, equal, and greater or unordered. */
    private int fusedComparison(int opcode) {
        if (!StackOpcodes.isFusedComparison(opcode)) {
            throw new IllegalArgumentException("opcode " + opcode + " is linked, not just decoded");
        }
        op.mask = switch (StackOpcodes.conditionOf(opcode)) {
            case IFEQ -> 0b010;
            case IFNE -> 0b101;
            case IFLT -> 0b001;
            case IFGE -> 0b110;
            case IFGT -> 0b100;
            default -> 0b011;
        };
        if (opcode < StackOpcodes.IF_FCMPEQ) {
            return Quick.IF_LONGS;
        }
        return opcode < StackOpcodes.IF_DCMPEQ ? Quick.IF_FLOATS : Quick.IF_DOUBLES;
    }

    private int increment(Increment increment) {
        op.b = increment.slot();
        return withOperand(Quick.IINC, increment.amount());
    }

    private int local(int quick) {
        op.b = ((Local) instruction).slot();
        op.mask = -1;
        return quick;
    }

    private int withWidth(int quick, int slots) {
        op.a = slots;
        return quick;
    }

    private int withOperand(int quick, int operand) {
        op.c = operand;
        return quick;
    }

    private int ifNan(int quick, int result) {
        op.a = result;
        return quick;
    }

    private int dupUnder(int copied, int passed) {
        op.b = passed;
        return withWidth(Quick.DUP_UNDER, copied);
    }

    private int negated(int quick) {
        Operation notTaken = op.next;
        op.next = op.target;
        op.target = notTaken;
        return quick;
    }

    private int table() {
        List<Integer> listed = ((Switch) instruction).keys();
        int[] keys = new int[listed.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = listed.get(i);
        }
        var table = new SwitchTable(op.code, op.index, keys);
        op.object = table;
        return table.isDense() ? Quick.JUMP_BY_TABLE : Quick.JUMP_BY_SEARCH;
    }

    /** {@code ireturn} narrows to the return type: by a shift up and down in {@code b}, and by the mask. */
    private int returnPrimitive() {
        Type type = Type.getReturnType(op.code.method.descriptor());
        op.mask = -1;
        switch (type.getSort()) {
            case Type.BOOLEAN -> op.mask = 1;
            case Type.CHAR -> op.mask = Character.MAX_VALUE;
            case Type.BYTE -> op.b = Long.SIZE - Byte.SIZE;
            case Type.SHORT -> op.b = Long.SIZE - Short.SIZE;
            default -> {}
        }
        return withWidth(Quick.RETURN_PRIMITIVE, type.getSize());
    }
}
