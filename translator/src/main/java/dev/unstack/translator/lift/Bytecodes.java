package dev.unstack.translator.lift;

import static dev.unstack.translator.ir.Opcode.*;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** How bytecodes and constant-pool entries correspond to opcodes, symbols and literals. */
public final class Bytecodes {
    /** The element descriptors of {@code newarray}, in the order of its operand from {@code T_BOOLEAN} on. */
    private static final String PRIMITIVES = "ZCFDBSIJ";

    private static final Opcode[] OPCODES = new Opcode[256];
    private static final int[] BYTECODES = new int[Opcode.values().length];

    static {
        from(Opcodes.LDC, LDC);
        from(Opcodes.IALOAD, IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD);
        from(Opcodes.IASTORE, IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE);
        from(Opcodes.IADD, IADD, LADD, FADD, DADD, ISUB, LSUB, FSUB, DSUB, IMUL, LMUL, FMUL, DMUL);
        from(Opcodes.IDIV, IDIV, LDIV, FDIV, DDIV, IREM, LREM, FREM, DREM, INEG, LNEG, FNEG, DNEG);
        from(Opcodes.ISHL, ISHL, LSHL, ISHR, LSHR, IUSHR, LUSHR, IAND, LAND, IOR, LOR, IXOR, LXOR);
        from(Opcodes.I2L, I2L, I2F, I2D, L2I, L2F, L2D, F2I, F2L, F2D, D2I, D2L, D2F, I2B, I2C, I2S);
        from(Opcodes.LCMP, LCMP, FCMPL, FCMPG, DCMPL, DCMPG);
        from(Opcodes.IF_ICMPEQ, IF_IEQ, IF_INE, IF_ILT, IF_IGE, IF_IGT, IF_ILE, IF_AEQ, IF_ANE, GOTO);
        from(Opcodes.GETSTATIC, GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD);
        from(Opcodes.INVOKEVIRTUAL, INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC);
        from(Opcodes.NEW, NEW, NEWARRAY, ANEWARRAY, ARRAYLENGTH, THROW, CHECKCAST, INSTANCEOF);
        from(Opcodes.MONITORENTER, MONITORENTER, MONITOREXIT);
        from(Opcodes.MULTIANEWARRAY, MULTIANEWARRAY);
    }

    private Bytecodes() {}

    private static void from(int firstBytecode, Opcode... consecutive) {
        for (int i = 0; i < consecutive.length; i++) {
            OPCODES[firstBytecode + i] = consecutive[i];
            BYTECODES[consecutive[i].ordinal()] = firstBytecode + i;
        }
    }

    /** The opcode that does just what a bytecode does, or null if there is none. */
    public static @Nullable Opcode opcodeOf(int bytecode) {
        return OPCODES[bytecode];
    }

    /** The bytecode that does just what an opcode does, or {@code NOP} if there is none. */
    public static int bytecodeOf(Opcode opcode) {
        return BYTECODES[opcode.ordinal()];
    }

    /** The symbol that an operation makes of a pool entry, or {@link Symbol#NONE} if it takes none by itself. */
    public static Symbol symbol(Opcode opcode, ConstantPool pool, int index) {
        return switch (opcode) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> new Symbol.OfField(pool.fieldRef(index));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                new Symbol.OfMethod(pool.methodRef(index));
            case INVOKEDYNAMIC -> new Symbol.OfCallSite(pool.dynamicRef(index));
            case NEW, CHECKCAST, INSTANCEOF -> new Symbol.OfClass(pool.className(index));
            case ANEWARRAY -> new Symbol.OfClass(arrayOf(pool.className(index)));
            case LDC -> new Symbol.OfConstant(pool.constant(index));
            default -> Symbol.NONE;
        };
    }

    /** The symbol of the bytecode at an offset, which corresponds to this opcode. */
    public static Symbol symbolAt(Opcode opcode, ConstantPool pool, Bytecode code, int offset) {
        return switch (opcode) {
            case NEWARRAY -> primitiveArray(code.u1(offset + 1));
            case MULTIANEWARRAY -> new Symbol.OfMultiArray(pool.className(code.u2(offset + 1)), code.u1(offset + 3));
            default -> opcode.takesSymbol() ? symbol(opcode, pool, code.poolIndex(offset)) : Symbol.NONE;
        };
    }

    /** The array class that an operand of {@code newarray} stands for. */
    public static Symbol primitiveArray(int operand) {
        return new Symbol.OfClass("[" + PRIMITIVES.charAt(operand - Opcodes.T_BOOLEAN));
    }

    /** The operand of the {@code newarray} that makes this array class. */
    public static int primitiveArrayOperand(Symbol arrayClass) {
        return Opcodes.T_BOOLEAN + PRIMITIVES.indexOf(arrayClass.className().charAt(1));
    }

    private static String arrayOf(String className) {
        return className.charAt(0) == '[' ? "[" + className : "[L" + className + ";";
    }

    static boolean canThrow(ConstantPool pool, Bytecode code, int offset) {
        Opcode opcode = opcodeOf(code.operation(offset));
        if (opcode == LDC) {
            return Literal.of(pool.constant(code.poolIndex(offset))) == null;
        }
        return opcode != null && opcode.canThrow();
    }

    /** The three-way comparison of a type. It gives 1 for NaN, which is then neither less nor equal. */
    public static int comparisonOf(ValueType type) {
        return type == ValueType.LONG ? Opcodes.LCMP : type == ValueType.FLOAT ? Opcodes.FCMPG : Opcodes.DCMPG;
    }

    /** The bytecode that follows {@link #comparisonOf} to make a branch on longs, floats or doubles. */
    public static int testAfterComparison(Opcode branch) {
        return switch (branch) {
            case IF_LEQ, IF_FEQ, IF_DEQ -> Opcodes.IFEQ;
            case IF_LNE, IF_FNE, IF_DNE -> Opcodes.IFNE;
            case IF_LLT, IF_FLT, IF_DLT -> Opcodes.IFLT;
            case IF_LGE, IF_FNLT, IF_DNLT -> Opcodes.IFGE;
            case IF_LLE, IF_FLE, IF_DLE -> Opcodes.IFLE;
            case IF_LGT, IF_FNLE, IF_DNLE -> Opcodes.IFGT;
            default -> throw new UnsupportedOperationException("no bytecode does what " + branch.mnemonic() + " does");
        };
    }
}
