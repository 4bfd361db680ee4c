package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.Quick.*;

import dev.unstack.regvm.execute.Superinstructions;

/** The stack machine's superinstructions, chosen in the same way as the register machine's. */
final class Fusions {
    static final int ALOAD_ALOAD = FIRST_FUSED + 0;
    static final int ALOAD_DUP_GET_INT = FIRST_FUSED + 1;
    static final int ALOAD_GET_INT = FIRST_FUSED + 2;
    static final int ALOAD_GET_LONG = FIRST_FUSED + 3;
    static final int ALOAD_GET_REFERENCE = FIRST_FUSED + 4;
    static final int ALOAD_GET_REFERENCE_ALOAD_GET_INT = FIRST_FUSED + 5;
    static final int ALOAD_GET_REFERENCE_IF_NULL = FIRST_FUSED + 6;
    static final int ALOAD_GET_REFERENCE_PUSH = FIRST_FUSED + 7;
    static final int ALOAD_GET_REFERENCE_PUSH_AALOAD = FIRST_FUSED + 8;
    static final int ALOAD_IF_NULL = FIRST_FUSED + 9;
    static final int ALOAD_INSTANCE_OF_IF_ZERO = FIRST_FUSED + 10;
    static final int ALOAD_PUSH = FIRST_FUSED + 11;
    static final int ALOAD_PUSH_AALOAD = FIRST_FUSED + 12;
    static final int ALOAD_PUSH_DALOAD = FIRST_FUSED + 13;
    static final int ALOAD_PUSH_IINC = FIRST_FUSED + 14;
    static final int ALOAD_PUSH_PUSH = FIRST_FUSED + 15;
    static final int ALOAD_PUSH_PUSH_IADD = FIRST_FUSED + 16;
    static final int ASTORE_ALOAD = FIRST_FUSED + 17;
    static final int ASTORE_ALOAD_IF_NULL = FIRST_FUSED + 18;
    static final int DASTORE_IINC = FIRST_FUSED + 19;
    static final int DMUL_DADD = FIRST_FUSED + 20;
    static final int DMUL_DSUB = FIRST_FUSED + 21;
    static final int DUP_GET_INT = FIRST_FUSED + 22;
    static final int DUP2_DALOAD_PUSH2 = FIRST_FUSED + 23;
    static final int GET_BYTE_IF_ZERO = FIRST_FUSED + 24;
    static final int GET_REFERENCE_GET_REFERENCE = FIRST_FUSED + 25;
    static final int GET_REFERENCE_IF_NULL = FIRST_FUSED + 26;
    static final int GET_STATIC_REFERENCE_IF_SAME = FIRST_FUSED + 27;
    static final int PUSH_ALOAD = FIRST_FUSED + 28;
    static final int PUSH_IADD = FIRST_FUSED + 29;
    static final int PUSH_IALOAD = FIRST_FUSED + 30;
    static final int PUSH_IAND = FIRST_FUSED + 31;
    static final int PUSH_IF_BELOW = FIRST_FUSED + 32;
    static final int PUSH_IF_EQUAL = FIRST_FUSED + 33;
    static final int PUSH_IF_ZERO = FIRST_FUSED + 34;
    static final int PUSH_ISUB = FIRST_FUSED + 35;
    static final int PUSH_IUSHR = FIRST_FUSED + 36;
    static final int PUSH_PUSH = FIRST_FUSED + 37;
    static final int PUSH_PUSH_IADD = FIRST_FUSED + 38;
    static final int PUSH_PUSH_IF_EQUAL = FIRST_FUSED + 39;
    static final int PUSH_PUSH_IF_LESS = FIRST_FUSED + 40;
    static final int PUSH_STORE = FIRST_FUSED + 41;
    static final int PUSH2_PUSH2 = FIRST_FUSED + 42;
    static final int STORE_PUSH = FIRST_FUSED + 43;
    static final int STORE_PUSH_PUSH = FIRST_FUSED + 44;
    static final int STORE_PUSH_PUSH_IF_LESS = FIRST_FUSED + 45;
    static final int STORE2_PUSH2_PUSH2 = FIRST_FUSED + 46;

    static final Superinstructions TABLE = new Superinstructions(FIRST_FUSED, new int[][] {
        {ALOAD_ALOAD, ALOAD, ALOAD},
        {ALOAD_DUP_GET_INT, ALOAD, DUP, GET_INT},
        {ALOAD_GET_INT, ALOAD, GET_INT},
        {ALOAD_GET_LONG, ALOAD, GET_LONG},
        {ALOAD_GET_REFERENCE, ALOAD, GET_REFERENCE},
        {ALOAD_GET_REFERENCE_ALOAD_GET_INT, ALOAD, GET_REFERENCE, ALOAD, GET_INT},
        {ALOAD_GET_REFERENCE_IF_NULL, ALOAD, GET_REFERENCE, IF_NULL},
        {ALOAD_GET_REFERENCE_PUSH, ALOAD, GET_REFERENCE, PUSH},
        {ALOAD_GET_REFERENCE_PUSH_AALOAD, ALOAD, GET_REFERENCE, PUSH, AALOAD},
        {ALOAD_IF_NULL, ALOAD, IF_NULL},
        {ALOAD_INSTANCE_OF_IF_ZERO, ALOAD, INSTANCE_OF, IF_ZERO},
        {ALOAD_PUSH, ALOAD, PUSH},
        {ALOAD_PUSH_AALOAD, ALOAD, PUSH, AALOAD},
        {ALOAD_PUSH_DALOAD, ALOAD, PUSH, DALOAD},
        {ALOAD_PUSH_IINC, ALOAD, PUSH, IINC},
        {ALOAD_PUSH_PUSH, ALOAD, PUSH, PUSH},
        {ALOAD_PUSH_PUSH_IADD, ALOAD, PUSH, PUSH, IADD},
        {ASTORE_ALOAD, ASTORE, ALOAD},
        {ASTORE_ALOAD_IF_NULL, ASTORE, ALOAD, IF_NULL},
        {DASTORE_IINC, DASTORE, IINC},
        {DMUL_DADD, DMUL, DADD},
        {DMUL_DSUB, DMUL, DSUB},
        {DUP_GET_INT, DUP, GET_INT},
        {DUP2_DALOAD_PUSH2, DUP2, DALOAD, PUSH2},
        {GET_BYTE_IF_ZERO, GET_BYTE, IF_ZERO},
        {GET_REFERENCE_GET_REFERENCE, GET_REFERENCE, GET_REFERENCE},
        {GET_REFERENCE_IF_NULL, GET_REFERENCE, IF_NULL},
        {GET_STATIC_REFERENCE_IF_SAME, GET_STATIC_REFERENCE, IF_SAME},
        {PUSH_ALOAD, PUSH, ALOAD},
        {PUSH_IADD, PUSH, IADD},
        {PUSH_IALOAD, PUSH, IALOAD},
        {PUSH_IAND, PUSH, IAND},
        {PUSH_IF_BELOW, PUSH, IF_BELOW},
        {PUSH_IF_EQUAL, PUSH, IF_EQUAL},
        {PUSH_IF_ZERO, PUSH, IF_ZERO},
        {PUSH_ISUB, PUSH, ISUB},
        {PUSH_IUSHR, PUSH, IUSHR},
        {PUSH_PUSH, PUSH, PUSH},
        {PUSH_PUSH_IADD, PUSH, PUSH, IADD},
        {PUSH_PUSH_IF_EQUAL, PUSH, PUSH, IF_EQUAL},
        {PUSH_PUSH_IF_LESS, PUSH, PUSH, IF_LESS},
        {PUSH_STORE, PUSH, STORE},
        {PUSH2_PUSH2, PUSH2, PUSH2},
        {STORE_PUSH, STORE, PUSH},
        {STORE_PUSH_PUSH, STORE, PUSH, PUSH},
        {STORE_PUSH_PUSH_IF_LESS, STORE, PUSH, PUSH, IF_LESS},
        {STORE2_PUSH2_PUSH2, STORE2, PUSH2, PUSH2},
    });

    private Fusions() {}
}
