package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Operation;

/**
 * The opcodes of {@link RegisterLoop}. Most are defined by the method of the same name in {@link Arithmetic}, {@link
 * Memory} or {@link Branches}. They are ints, since a switch on an enum costs two more loads.
 */
final class Quick {
    private static final int FIRST = Operation.FIRST_ENGINE_OPCODE;

    static final int MOVE = FIRST + 0;
    static final int IADD = FIRST + 1;
    static final int ISUB = FIRST + 2;
    static final int IMUL = FIRST + 3;
    static final int IDIV = FIRST + 4;
    static final int IREM = FIRST + 5;
    static final int ISHL = FIRST + 6;
    static final int ISHR = FIRST + 7;
    static final int IUSHR = FIRST + 8;
    static final int AND = FIRST + 9;
    static final int OR = FIRST + 10;
    static final int XOR = FIRST + 11;
    static final int LADD = FIRST + 12;
    static final int LSUB = FIRST + 13;
    static final int LMUL = FIRST + 14;
    static final int LDIV = FIRST + 15;
    static final int LREM = FIRST + 16;
    static final int LSHL = FIRST + 17;
    static final int LSHR = FIRST + 18;
    static final int LUSHR = FIRST + 19;
    static final int FADD = FIRST + 20;
    static final int FSUB = FIRST + 21;
    static final int FMUL = FIRST + 22;
    static final int FDIV = FIRST + 23;
    static final int DADD = FIRST + 24;
    static final int DSUB = FIRST + 25;
    static final int DMUL = FIRST + 26;
    static final int DDIV = FIRST + 27;
    static final int L2F = FIRST + 28;
    static final int L2D = FIRST + 29;
    static final int F2D = FIRST + 30;
    static final int D2F = FIRST + 31;
    static final int F2I = FIRST + 32;
    static final int F2L = FIRST + 33;
    static final int D2I = FIRST + 34;
    static final int D2L = FIRST + 35;
    static final int NARROW = FIRST + 36;
    static final int LCMP = FIRST + 37;
    static final int FCMP = FIRST + 38;
    static final int DCMP = FIRST + 39;
    static final int MOVE_REFERENCE = FIRST + 40;
    static final int GET_REFERENCE = FIRST + 41;
    static final int GET_INT = FIRST + 42;
    static final int GET_LONG = FIRST + 43;
    static final int GET_BYTE = FIRST + 44;
    static final int GET_SHORT = FIRST + 45;
    static final int GET_STATIC_REFERENCE = FIRST + 46;
    static final int GET_STATIC_INT = FIRST + 47;
    static final int GET_STATIC_LONG = FIRST + 48;
    static final int GET_VOLATILE = FIRST + 49;
    static final int PUT_REFERENCE = FIRST + 50;
    static final int PUT_INT = FIRST + 51;
    static final int PUT_LONG = FIRST + 52;
    static final int PUT_BYTE = FIRST + 53;
    static final int PUT_SHORT = FIRST + 54;
    static final int PUT_VOLATILE = FIRST + 55;
    static final int IALOAD = FIRST + 56;
    static final int LALOAD = FIRST + 57;
    static final int FALOAD = FIRST + 58;
    static final int DALOAD = FIRST + 59;
    static final int AALOAD = FIRST + 60;
    static final int BALOAD = FIRST + 61;
    static final int CALOAD = FIRST + 62;
    static final int SALOAD = FIRST + 63;
    static final int IASTORE = FIRST + 64;
    static final int LASTORE = FIRST + 65;
    static final int FASTORE = FIRST + 66;
    static final int DASTORE = FIRST + 67;
    static final int AASTORE = FIRST + 68;
    static final int BASTORE = FIRST + 69;
    static final int CASTORE = FIRST + 70;
    static final int SASTORE = FIRST + 71;
    static final int ARRAY_LENGTH = FIRST + 72;
    static final int ALLOCATE = FIRST + 73;
    static final int ALLOCATE_ARRAY = FIRST + 74;
    static final int CHECK_CAST = FIRST + 75;
    static final int INSTANCE_OF = FIRST + 76;
    static final int NULL_CHECK = FIRST + 77;
    static final int IF_EQUAL = FIRST + 78;
    static final int IF_LESS = FIRST + 79;
    static final int IF_FLOAT_EQUAL = FIRST + 80;
    static final int IF_FLOAT_LESS = FIRST + 81;
    static final int IF_FLOAT_AT_MOST = FIRST + 82;
    static final int IF_DOUBLE_EQUAL = FIRST + 83;
    static final int IF_DOUBLE_LESS = FIRST + 84;
    static final int IF_DOUBLE_AT_MOST = FIRST + 85;
    static final int IF_SAME = FIRST + 86;
    static final int IF_CONSTANT = FIRST + 87;
    static final int IF_SELECTS = FIRST + 88;
    static final int JUMP_BY_TABLE = FIRST + 89;
    static final int JUMP_BY_SEARCH = FIRST + 90;
    static final int JUMP = FIRST + 91;
    static final int INVOKE_STATIC = FIRST + 92;
    static final int INVOKE_BOUND = FIRST + 93;
    static final int INVOKE_SELECTED = FIRST + 94;
    static final int INVOKE_DELEGATE = FIRST + 95;
    static final int RETURN_VOID = FIRST + 96;
    static final int RETURN_PRIMITIVE = FIRST + 97;
    static final int RETURN_REFERENCE = FIRST + 98;
    static final int LOCK = FIRST + 99;
    static final int UNLOCK = FIRST + 100;

    /** The opcode of the first superinstruction. */
    static final int FIRST_FUSED = FIRST + 101;

    private Quick() {}
}
