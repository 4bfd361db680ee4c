package dev.unstack.translator.stackcode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.RawOpcodes;

/** The operations that optimised stack code has beyond bytecode's: those that the passes give the register machine. */
public final class StackOpcodes {
    /** Compares two longs and branches. The conditions follow in bytecode's order: eq, ne, lt, ge, gt, le. */
    public static final int IF_LCMPEQ = RawOpcodes.COUNT;

    /** Compares two floats and branches. The conditions are eq, ne, lt, not lt, not le, le; NaN fails eq, lt and le. */
    public static final int IF_FCMPEQ = IF_LCMPEQ + 6;

    /** The same for two doubles. */
    public static final int IF_DCMPEQ = IF_FCMPEQ + 6;

    /** The guard of an inlined call. Null selects nothing. */
    public static final int IF_SELECTS = IF_DCMPEQ + 6;

    /** The opposite of {@link #IF_SELECTS}. */
    public static final int IF_NOT_SELECTS = IF_SELECTS + 1;

    /** Pops a reference, and throws if it is null. */
    public static final int NULL_CHECK = IF_NOT_SELECTS + 1;

    /** Initialises a class. */
    public static final int INITIALISE = NULL_CHECK + 1;

    private StackOpcodes() {}

    /** {@return whether an opcode compares two longs, floats or doubles and branches} */
    public static boolean isFusedComparison(int opcode) {
        return opcode >= IF_LCMPEQ && opcode < IF_SELECTS;
    }

    /** {@return the one of {@code IFEQ} to {@code IFLE} that a fused comparison applies to its three-way result} */
    public static int conditionOf(int fusedComparison) {
        return IFEQ + (fusedComparison - IF_LCMPEQ) % 6;
    }

    /** {@return whether an opcode pushes a local} */
    public static boolean isLoad(int opcode) {
        return opcode >= ILOAD && opcode <= ALOAD;
    }

    /** {@return whether an opcode pops a value into a local} */
    public static boolean isStore(int opcode) {
        return opcode >= ISTORE && opcode <= ASTORE;
    }

    /** {@return whether an opcode pops, copies or swaps slots, whatever they hold} */
    public static boolean isShuffle(int opcode) {
        return opcode >= POP && opcode <= SWAP;
    }

    /** {@return whether an opcode jumps, branches, switches, returns or throws} */
    public static boolean transfersControl(int opcode) {
        return (opcode >= IFEQ && opcode <= RETURN)
                || opcode == ATHROW
                || (opcode >= IFNULL && opcode <= IF_NOT_SELECTS);
    }

    /** {@return whether an opcode is one of the five invokes} */
    public static boolean isInvoke(int opcode) {
        return opcode >= INVOKEVIRTUAL && opcode <= INVOKEDYNAMIC;
    }
}
