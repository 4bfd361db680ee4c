package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Operation;

/**
 * The opcodes of {@link StackLoop}. Most are defined by the method of the same name in {@link Moves}, {@link
 * StackArithmetic}, {@link Heap} or {@link Conditions}.
 */
final class Quick {
    private static final int FIRST = Operation.FIRST_ENGINE_OPCODE;

    static final int PUSH = FIRST + 0;
    static final int PUSH2 = FIRST + 1;
    static final int ALOAD = FIRST + 2;
    static final int ACONST = FIRST + 3;
    static final int STORE = FIRST + 4;
    static final int STORE2 = FIRST + 5;
    static final int ASTORE = FIRST + 6;
    static final int IINC = FIRST + 7;
    static final int POP = FIRST + 8;
    static final int DUP = FIRST + 9;
    static final int DUP2 = FIRST + 10;
    static final int DUP_UNDER = FIRST + 11;
    static final int SWAP = FIRST + 12;
    static final int IADD = FIRST + 13;
    static final int ISUB = FIRST + 14;
    static final int IMUL = FIRST + 15;
    static final int IDIV = FIRST + 16;
    static final int IREM = FIRST + 17;
    static final int IAND = FIRST + 18;
    static final int IOR = FIRST + 19;
    static final int IXOR = FIRST + 20;
    static final int INEG = FIRST + 21;
    static final int ISHL = FIRST + 22;
    static final int ISHR = FIRST + 23;
    static final int IUSHR = FIRST + 24;
    static final int LADD = FIRST + 25;
    static final int LSUB = FIRST + 26;
    static final int LMUL = FIRST + 27;
    static final int LDIV = FIRST + 28;
    static final int LREM = FIRST + 29;
    static final int LAND = FIRST + 30;
    static final int LOR = FIRST + 31;
    static final int LXOR = FIRST + 32;
    static final int LNEG = FIRST + 33;
    static final int LSHL = FIRST + 34;
    static final int LSHR = FIRST + 35;
    static final int LUSHR = FIRST + 36;
    static final int FADD = FIRST + 37;
    static final int FSUB = FIRST + 38;
    static final int FMUL = FIRST + 39;
    static final int FDIV = FIRST + 40;
    static final int FNEG = FIRST + 41;
    static final int DADD = FIRST + 42;
    static final int DSUB = FIRST + 43;
    static final int DMUL = FIRST + 44;
    static final int DDIV = FIRST + 45;
    static final int DNEG = FIRST + 46;
    static final int I2L = FIRST + 47;
    static final int I2F = FIRST + 48;
    static final int I2D = FIRST + 49;
    static final int L2I = FIRST + 50;
    static final int L2F = FIRST + 51;
    static final int L2D = FIRST + 52;
    static final int F2I = FIRST + 53;
    static final int F2L = FIRST + 54;
    static final int F2D = FIRST + 55;
    static final int D2I = FIRST + 56;
    static final int D2L = FIRST + 57;
    static final int D2F = FIRST + 58;
    static final int I2B = FIRST + 59;
    static final int I2C = FIRST + 60;
    static final int I2S = FIRST + 61;
    static final int LCMP = FIRST + 62;
    static final int FCMP = FIRST + 63;
    static final int DCMP = FIRST + 64;
    static final int GET_REFERENCE = FIRST + 65;
    static final int GET_INT = FIRST + 66;
    static final int GET_LONG = FIRST + 67;
    static final int GET_BYTE = FIRST + 68;
    static final int GET_SHORT = FIRST + 69;
    static final int GET_STATIC_REFERENCE = FIRST + 70;
    static final int GET_STATIC_INT = FIRST + 71;
    static final int GET_STATIC_LONG = FIRST + 72;
    static final int GET_VOLATILE = FIRST + 73;
    static final int PUT_REFERENCE = FIRST + 74;
    static final int PUT_INT = FIRST + 75;
    static final int PUT_LONG = FIRST + 76;
    static final int PUT_BYTE = FIRST + 77;
    static final int PUT_SHORT = FIRST + 78;
    static final int PUT_VOLATILE = FIRST + 79;
    static final int IALOAD = FIRST + 80;
    static final int IASTORE = FIRST + 81;
    static final int LALOAD = FIRST + 82;
    static final int LASTORE = FIRST + 83;
    static final int FALOAD = FIRST + 84;
    static final int FASTORE = FIRST + 85;
    static final int DALOAD = FIRST + 86;
    static final int DASTORE = FIRST + 87;
    static final int CALOAD = FIRST + 88;
    static final int CASTORE = FIRST + 89;
    static final int SALOAD = FIRST + 90;
    static final int SASTORE = FIRST + 91;
    static final int AALOAD = FIRST + 92;
    static final int AASTORE = FIRST + 93;
    static final int BALOAD = FIRST + 94;
    static final int BASTORE = FIRST + 95;
    static final int ARRAYLENGTH = FIRST + 96;
    static final int ALLOCATE = FIRST + 97;
    static final int ALLOCATE_ARRAY = FIRST + 98;
    static final int CHECKCAST = FIRST + 99;
    static final int INSTANCE_OF = FIRST + 100;
    static final int IF_ZERO = FIRST + 101;
    static final int IF_BELOW = FIRST + 102;
    static final int IF_EQUAL = FIRST + 103;
    static final int IF_LESS = FIRST + 104;
    static final int IF_NULL = FIRST + 105;
    static final int IF_SAME = FIRST + 106;
    static final int JUMP_BY_TABLE = FIRST + 107;
    static final int JUMP_BY_SEARCH = FIRST + 108;
    static final int JUMP = FIRST + 109;
    static final int INVOKE_STATIC = FIRST + 110;
    static final int INVOKE_BOUND = FIRST + 111;
    static final int INVOKE_SELECTED = FIRST + 112;
    static final int INVOKE_DELEGATE = FIRST + 113;
    static final int RETURN_VOID = FIRST + 114;
    static final int RETURN_PRIMITIVE = FIRST + 115;
    static final int RETURN_REFERENCE = FIRST + 116;
    static final int LOCK = FIRST + 117;
    static final int UNLOCK = FIRST + 118;

    // Only scheduled code has these.
    static final int NULL_CHECK = FIRST + 119;
    static final int IF_LONGS = FIRST + 120;
    static final int IF_FLOATS = FIRST + 121;
    static final int IF_DOUBLES = FIRST + 122;
    static final int IF_SELECTS = FIRST + 123;

    /** The opcode of the first superinstruction. */
    static final int FIRST_FUSED = FIRST + 124;

    private Quick() {}
}
