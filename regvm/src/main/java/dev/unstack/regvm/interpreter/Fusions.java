package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Quick.*;

import dev.unstack.regvm.execute.Superinstructions;

/**
 * The register machine's superinstructions: the sequences that save the most dispatches on the workloads, as {@code
 * bench fusions} finds them.
 */
final class Fusions {
    static final int AALOAD_IF_CONSTANT = FIRST_FUSED + 0;
    static final int AND_IADD = FIRST_FUSED + 1;
    static final int AND_IF_EQUAL = FIRST_FUSED + 2;
    static final int AND_IF_LESS = FIRST_FUSED + 3;
    static final int AND_XOR = FIRST_FUSED + 4;
    static final int ARRAY_LENGTH_IF_LESS = FIRST_FUSED + 5;
    static final int BALOAD_IADD = FIRST_FUSED + 6;
    static final int BALOAD_IF_EQUAL = FIRST_FUSED + 7;
    static final int CALOAD_IADD = FIRST_FUSED + 8;
    static final int CHECK_CAST_IF_CONSTANT = FIRST_FUSED + 9;
    static final int DADD_IADD = FIRST_FUSED + 10;
    static final int DADD_IADD_IF_LESS = FIRST_FUSED + 11;
    static final int DALOAD_DADD = FIRST_FUSED + 12;
    static final int DALOAD_DALOAD = FIRST_FUSED + 13;
    static final int DALOAD_DALOAD_DMUL = FIRST_FUSED + 14;
    static final int DMUL_DADD = FIRST_FUSED + 15;
    static final int DMUL_DADD_DASTORE = FIRST_FUSED + 16;
    static final int DMUL_DALOAD = FIRST_FUSED + 17;
    static final int DMUL_DMUL = FIRST_FUSED + 18;
    static final int DSUB_DASTORE = FIRST_FUSED + 19;
    static final int DSUB_DASTORE_IADD_IF_LESS = FIRST_FUSED + 20;
    static final int DSUB_DMUL = FIRST_FUSED + 21;
    static final int GET_BYTE_IF_EQUAL = FIRST_FUSED + 22;
    static final int GET_INT_IADD_PUT_INT = FIRST_FUSED + 23;
    static final int GET_INT_IF_EQUAL = FIRST_FUSED + 24;
    static final int GET_INT_IF_LESS = FIRST_FUSED + 25;
    static final int GET_INT_MOVE = FIRST_FUSED + 26;
    static final int GET_REFERENCE_AALOAD = FIRST_FUSED + 27;
    static final int GET_REFERENCE_ARRAY_LENGTH = FIRST_FUSED + 28;
    static final int GET_REFERENCE_GET_INT = FIRST_FUSED + 29;
    static final int GET_REFERENCE_GET_REFERENCE = FIRST_FUSED + 30;
    static final int GET_REFERENCE_GET_REFERENCE_IF_SELECTS = FIRST_FUSED + 31;
    static final int GET_REFERENCE_IALOAD = FIRST_FUSED + 32;
    static final int GET_REFERENCE_IF_CONSTANT = FIRST_FUSED + 33;
    static final int GET_REFERENCE_IF_SELECTS = FIRST_FUSED + 34;
    static final int GET_REFERENCE_MOVE = FIRST_FUSED + 35;
    static final int GET_STATIC_REFERENCE_IF_SAME = FIRST_FUSED + 36;
    static final int IADD_AALOAD = FIRST_FUSED + 37;
    static final int IADD_BALOAD = FIRST_FUSED + 38;
    static final int IADD_BALOAD_AND = FIRST_FUSED + 39;
    static final int IADD_DALOAD = FIRST_FUSED + 40;
    static final int IADD_IADD = FIRST_FUSED + 41;
    static final int IADD_IALOAD = FIRST_FUSED + 42;
    static final int IADD_IASTORE = FIRST_FUSED + 43;
    static final int IADD_IF_EQUAL = FIRST_FUSED + 44;
    static final int IADD_IF_LESS = FIRST_FUSED + 45;
    static final int IADD_ISUB = FIRST_FUSED + 46;
    static final int IADD_PUT_INT = FIRST_FUSED + 47;
    static final int INSTANCE_OF_IF_EQUAL = FIRST_FUSED + 48;
    static final int IUSHR_IADD = FIRST_FUSED + 49;
    static final int IUSHR_IF_LESS = FIRST_FUSED + 50;
    static final int MOVE_IF_EQUAL = FIRST_FUSED + 51;
    static final int MOVE_IF_LESS = FIRST_FUSED + 52;
    static final int MOVE_MOVE = FIRST_FUSED + 53;
    static final int XOR_XOR = FIRST_FUSED + 54;

    static final Superinstructions TABLE = new Superinstructions(FIRST_FUSED, new int[][] {
        {AALOAD_IF_CONSTANT, AALOAD, IF_CONSTANT},
        {AND_IADD, AND, IADD},
        {AND_IF_EQUAL, AND, IF_EQUAL},
        {AND_IF_LESS, AND, IF_LESS},
        {AND_XOR, AND, XOR},
        {ARRAY_LENGTH_IF_LESS, ARRAY_LENGTH, IF_LESS},
        {BALOAD_IADD, BALOAD, IADD},
        {BALOAD_IF_EQUAL, BALOAD, IF_EQUAL},
        {CALOAD_IADD, CALOAD, IADD},
        {CHECK_CAST_IF_CONSTANT, CHECK_CAST, IF_CONSTANT},
        {DADD_IADD, DADD, IADD},
        {DADD_IADD_IF_LESS, DADD, IADD, IF_LESS},
        {DALOAD_DADD, DALOAD, DADD},
        {DALOAD_DALOAD, DALOAD, DALOAD},
        {DALOAD_DALOAD_DMUL, DALOAD, DALOAD, DMUL},
        {DMUL_DADD, DMUL, DADD},
        {DMUL_DADD_DASTORE, DMUL, DADD, DASTORE},
        {DMUL_DALOAD, DMUL, DALOAD},
        {DMUL_DMUL, DMUL, DMUL},
        {DSUB_DASTORE, DSUB, DASTORE},
        {DSUB_DASTORE_IADD_IF_LESS, DSUB, DASTORE, IADD, IF_LESS},
        {DSUB_DMUL, DSUB, DMUL},
        {GET_BYTE_IF_EQUAL, GET_BYTE, IF_EQUAL},
        {GET_INT_IADD_PUT_INT, GET_INT, IADD, PUT_INT},
        {GET_INT_IF_EQUAL, GET_INT, IF_EQUAL},
        {GET_INT_IF_LESS, GET_INT, IF_LESS},
        {GET_INT_MOVE, GET_INT, MOVE},
        {GET_REFERENCE_AALOAD, GET_REFERENCE, AALOAD},
        {GET_REFERENCE_ARRAY_LENGTH, GET_REFERENCE, ARRAY_LENGTH},
        {GET_REFERENCE_GET_INT, GET_REFERENCE, GET_INT},
        {GET_REFERENCE_GET_REFERENCE, GET_REFERENCE, GET_REFERENCE},
        {GET_REFERENCE_GET_REFERENCE_IF_SELECTS, GET_REFERENCE, GET_REFERENCE, IF_SELECTS},
        {GET_REFERENCE_IALOAD, GET_REFERENCE, IALOAD},
        {GET_REFERENCE_IF_CONSTANT, GET_REFERENCE, IF_CONSTANT},
        {GET_REFERENCE_IF_SELECTS, GET_REFERENCE, IF_SELECTS},
        {GET_REFERENCE_MOVE, GET_REFERENCE, MOVE},
        {GET_STATIC_REFERENCE_IF_SAME, GET_STATIC_REFERENCE, IF_SAME},
        {IADD_AALOAD, IADD, AALOAD},
        {IADD_BALOAD, IADD, BALOAD},
        {IADD_BALOAD_AND, IADD, BALOAD, AND},
        {IADD_DALOAD, IADD, DALOAD},
        {IADD_IADD, IADD, IADD},
        {IADD_IALOAD, IADD, IALOAD},
        {IADD_IASTORE, IADD, IASTORE},
        {IADD_IF_EQUAL, IADD, IF_EQUAL},
        {IADD_IF_LESS, IADD, IF_LESS},
        {IADD_ISUB, IADD, ISUB},
        {IADD_PUT_INT, IADD, PUT_INT},
        {INSTANCE_OF_IF_EQUAL, INSTANCE_OF, IF_EQUAL},
        {IUSHR_IADD, IUSHR, IADD},
        {IUSHR_IF_LESS, IUSHR, IF_LESS},
        {MOVE_IF_EQUAL, MOVE, IF_EQUAL},
        {MOVE_IF_LESS, MOVE, IF_LESS},
        {MOVE_MOVE, MOVE, MOVE},
        {XOR_XOR, XOR, XOR},
    });

    private Fusions() {}
}
