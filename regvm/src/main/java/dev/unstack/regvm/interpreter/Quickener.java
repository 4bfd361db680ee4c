package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Operands.*;

import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.SwitchTable;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;

/** Fills in the operation of an instruction that needs no linking, and says which {@link Quick} opcode runs it. */
final class Quickener {
    private static final long FLOAT_SIGN = Integer.MIN_VALUE;
    private static final long DOUBLE_SIGN = Long.MIN_VALUE;

    private final Operation op;
    private final RegisterInstruction instruction;
    private final Operand[] operands;

    /** The operands are the instruction's, except that of an arithmetic one or a branch, one must be a register. */
    Quickener(Operation op, RegisterInstruction instruction, Operand[] operands) {
        this.op = op;
        this.instruction = instruction;
        this.operands = operands;
    }

    @SuppressWarnings("checkstyle:MethodLength") // one line for each opcode
    int fillIn() {
        Opcode opcode = instruction.opcode();
        return switch (opcode) {
            case MOVE -> onlyLast(operands[0].type() == ValueType.REFERENCE ? Quick.MOVE_REFERENCE : Quick.MOVE);
            case IADD -> commutative(Quick.IADD);
            case ISUB -> subtraction(Quick.ISUB, Quick.IADD);
            case IMUL -> commutative(Quick.IMUL);
            case IDIV -> ordered(Quick.IDIV);
            case IREM -> ordered(Quick.IREM);
            case INEG -> withConstant(Quick.ISUB, 0);
            case ISHL -> ordered(Quick.ISHL);
            case ISHR -> ordered(Quick.ISHR);
            case IUSHR -> ordered(Quick.IUSHR);
            case IAND, LAND -> commutative(Quick.AND);
            case IOR, LOR -> commutative(Quick.OR);
            case IXOR, LXOR -> commutative(Quick.XOR);
            case LADD -> commutative(Quick.LADD);
            case LSUB -> subtraction(Quick.LSUB, Quick.LADD);
            case LMUL -> commutative(Quick.LMUL);
            case LDIV -> ordered(Quick.LDIV);
            case LREM -> ordered(Quick.LREM);
            case LNEG -> withConstant(Quick.LSUB, 0);
            case LSHL -> ordered(Quick.LSHL);
            case LSHR -> ordered(Quick.LSHR);
            case LUSHR -> ordered(Quick.LUSHR);
            case FADD -> commutative(Quick.FADD);
            case FSUB -> ordered(Quick.FSUB);
            case FMUL -> commutative(Quick.FMUL);
            case FDIV -> ordered(Quick.FDIV);
            case FNEG -> withConstant(Quick.XOR, FLOAT_SIGN);
            case DADD -> commutative(Quick.DADD);
            case DSUB -> ordered(Quick.DSUB);
            case DMUL -> commutative(Quick.DMUL);
            case DDIV -> ordered(Quick.DDIV);
            case DNEG -> withConstant(Quick.XOR, DOUBLE_SIGN);
            case I2L -> onlyLast(Quick.MOVE);
            case I2F, L2F -> withConstant(Quick.L2F, 0);
            case I2D, L2D -> withConstant(Quick.L2D, 0);
            case F2I -> withConstant(Quick.F2I, 0);
            case F2L -> withConstant(Quick.F2L, 0);
            case F2D -> withConstant(Quick.F2D, 0);
            case D2I -> withConstant(Quick.D2I, 0);
            case D2L -> withConstant(Quick.D2L, 0);
            case D2F -> withConstant(Quick.D2F, 0);
            case L2I -> narrowing(Integer.SIZE);
            case I2S -> narrowing(Short.SIZE);
            case I2B -> narrowing(Byte.SIZE);
            case I2C -> withConstant(Quick.AND, Character.MAX_VALUE);
            case LCMP -> ordered(Quick.LCMP);
            case FCMPL, FCMPG -> comparison(Quick.FCMP, opcode == Opcode.FCMPG);
            case DCMPL, DCMPG -> comparison(Quick.DCMP, opcode == Opcode.DCMPG);
            case IALOAD -> inOrder(Quick.IALOAD);
            case LALOAD -> inOrder(Quick.LALOAD);
            case FALOAD -> inOrder(Quick.FALOAD);
            case DALOAD -> inOrder(Quick.DALOAD);
            case AALOAD -> inOrder(Quick.AALOAD);
            case BALOAD -> inOrder(Quick.BALOAD);
            case CALOAD -> inOrder(Quick.CALOAD);
            case SALOAD -> inOrder(Quick.SALOAD);
            case IASTORE -> store(Quick.IASTORE);
            case LASTORE -> store(Quick.LASTORE);
            case FASTORE -> store(Quick.FASTORE);
            case DASTORE -> store(Quick.DASTORE);
            case AASTORE -> store(Quick.AASTORE);
            case BASTORE -> store(Quick.BASTORE);
            case CASTORE -> store(Quick.CASTORE);
            case SASTORE -> store(Quick.SASTORE);
            case ARRAYLENGTH -> withConstant(Quick.ARRAY_LENGTH, 0);
            case NULL_CHECK -> isConstant(operands[0]) ? jump(op.next) : withConstant(Quick.NULL_CHECK, 0);
            case GOTO -> Quick.JUMP;
            case IF_IEQ, IF_LEQ -> commutative(Quick.IF_EQUAL);
            case IF_INE, IF_LNE -> negated(commutative(Quick.IF_EQUAL));
            case IF_ILT, IF_LLT -> less(operands[0], operands[1]);
            case IF_IGE, IF_LGE -> negated(less(operands[0], operands[1]));
            case IF_IGT, IF_LGT -> less(operands[1], operands[0]);
            case IF_ILE, IF_LLE -> negated(less(operands[1], operands[0]));
            case IF_FEQ -> commutative(Quick.IF_FLOAT_EQUAL);
            case IF_FNE -> negated(commutative(Quick.IF_FLOAT_EQUAL));
            case IF_FLT -> ordered(Quick.IF_FLOAT_LESS);
            case IF_FNLT -> negated(ordered(Quick.IF_FLOAT_LESS));
            case IF_FLE -> ordered(Quick.IF_FLOAT_AT_MOST);
            case IF_FNLE -> negated(ordered(Quick.IF_FLOAT_AT_MOST));
            case IF_DEQ -> commutative(Quick.IF_DOUBLE_EQUAL);
            case IF_DNE -> negated(commutative(Quick.IF_DOUBLE_EQUAL));
            case IF_DLT -> ordered(Quick.IF_DOUBLE_LESS);
            case IF_DNLT -> negated(ordered(Quick.IF_DOUBLE_LESS));
            case IF_DLE -> ordered(Quick.IF_DOUBLE_AT_MOST);
            case IF_DNLE -> negated(ordered(Quick.IF_DOUBLE_AT_MOST));
            case IF_AEQ -> same();
            case IF_ANE -> negated(same());
            case SWITCH -> table();
            case RETURN -> returning();
            default -> throw new IllegalArgumentException(opcode.mnemonic() + " is linked, not just quickened");
        };
    }

    private int with(int quick, Operand first, Operand last) {
        op.b = registerOf(first);
        setLast(op, last);
        return quick;
    }

    private int inOrder(int quick) {
        return with(quick, operands[0], operands[1]);
    }

    private int commutative(int quick) {
        return isConstant(operands[0]) ? with(quick, operands[1], operands[0]) : inOrder(quick);
    }

    private int ordered(int quick) {
        op.isSwapped = isConstant(operands[0]);
        return commutative(quick);
    }

    private int onlyLast(int quick) {
        setLast(op, operands[0]);
        return quick;
    }

    private int withConstant(int quick, long constant) {
        op.b = registerOf(operands[0]);
        setLast(op, constant);
        return quick;
    }

    private int subtraction(int subtract, int add) {
        return isConstant(operands[1])
                ? withConstant(add, -bitsOf(operands[1]))
                : with(subtract, operands[1], operands[0]);
    }

    private int narrowing(int bits) {
        op.b = registerOf(operands[0]);
        op.c = Long.SIZE - bits;
        return Quick.NARROW;
    }

    private int comparison(int quick, boolean nanIsGreater) {
        op.extra = nanIsGreater ? 1 : -1;
        return ordered(quick);
    }

    private int store(int quick) {
        op.a = isConstant(operands[1]) ? ~(int) bitsOf(operands[1]) : registerOf(operands[1]);
        return with(quick, operands[0], operands[2]);
    }

    private int jump(Operation destination) {
        op.target = destination;
        return Quick.JUMP;
    }

    private int negated(int quick) {
        Operation taken = op.target;
        op.target = op.next;
        op.next = taken;
        return quick;
    }

    /** {@code k < x} is {@code !(x < k + 1)}, except for the greatest long, for which it is {@code x < x}. */
    private int less(Operand left, Operand right) {
        if (!isConstant(left)) {
            return with(Quick.IF_LESS, left, right);
        } else if (bitsOf(left) == Long.MAX_VALUE) {
            return with(Quick.IF_LESS, right, right);
        }
        op.b = registerOf(right);
        setLast(op, bitsOf(left) + 1);
        return negated(Quick.IF_LESS);
    }

    private int same() {
        return commutative(isConstant(operands[0]) || isConstant(operands[1]) ? Quick.IF_CONSTANT : Quick.IF_SAME);
    }

    private int table() {
        var cases = (Symbol.Cases) instruction.symbol();
        int[] keys = new int[cases.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = cases.key(i);
        }
        var table = new SwitchTable(op.code, op.index, keys);
        op.object = table;
        return onlyLast(table.isDense() ? Quick.JUMP_BY_TABLE : Quick.JUMP_BY_SEARCH);
    }

    /** A primitive is narrowed to the return type by a shift up and down in {@code a}, and a mask in {@code extra}. */
    private int returning() {
        if (operands.length == 0) {
            return Quick.RETURN_VOID;
        } else if (operands[0].type() == ValueType.REFERENCE) {
            return onlyLast(Quick.RETURN_REFERENCE);
        }
        String descriptor = op.code.method.descriptor();
        char type = descriptor.charAt(descriptor.length() - 1);
        op.a = type == 'B' ? Long.SIZE - Byte.SIZE : type == 'S' ? Long.SIZE - Short.SIZE : 0;
        op.extra = type == 'Z' ? 1 : type == 'C' ? Character.MAX_VALUE : -1;
        return onlyLast(Quick.RETURN_PRIMITIVE);
    }
}
