package dev.unstack.translator.classfile;

import java.util.Locale;
import java.util.StringJoiner;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.util.Printer;

/** Writes bytecode as text, close to the way {@code javap -c} does, with references spelled out. */
public final class BytecodeText {
    private static final String[] ARRAY_TYPES = {"boolean", "char", "float", "double", "byte", "short", "int", "long"};

    private BytecodeText() {}

    /** The name that JVMS chapter 6 gives an opcode. */
    public static String mnemonic(int opcode) {
        return switch (opcode) {
            case RawOpcodes.LDC_W -> "ldc_w";
            case RawOpcodes.LDC2_W -> "ldc2_w";
            case RawOpcodes.WIDE -> "wide";
            case RawOpcodes.GOTO_W -> "goto_w";
            case RawOpcodes.JSR_W -> "jsr_w";
            default -> {
                int operation = RawOpcodes.operation(opcode);
                String name = Printer.OPCODES[operation].toLowerCase(Locale.ROOT);
                yield operation == opcode ? name : name + "_" + RawOpcodes.impliedSlot(opcode);
            }
        };
    }

    /** The instruction at this offset on one line, such as {@code if_icmpge 21}. */
    public static String instruction(MethodInfo method, int offset) {
        Bytecode code = method.requireCode();
        int opcode = code.u1(offset);
        String name = opcode == RawOpcodes.WIDE ? "wide " + mnemonic(code.operation(offset)) : mnemonic(opcode);
        return code.next(offset) == offset + 1
                ? name
                : name + " " + operands(code, method.owner().pool(), offset);
    }

    private static String operands(Bytecode code, ConstantPool pool, int offset) {
        int operation = code.operation(offset);
        if (RawOpcodes.isBranch(operation)) {
            return Integer.toString(code.branchTarget(offset));
        }
        return switch (operation) {
            case Opcodes.BIPUSH -> Integer.toString(code.s1(offset + 1));
            case Opcodes.SIPUSH -> Integer.toString(code.s2(offset + 1));
            case Opcodes.LDC -> constant(pool.constant(code.poolIndex(offset)));
            case Opcodes.IINC -> code.localSlot(offset) + ", " + code.increment(offset);
            case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> cases(code, offset);
            case Opcodes.GETSTATIC, Opcodes.PUTSTATIC, Opcodes.GETFIELD, Opcodes.PUTFIELD ->
                escape(pool.fieldRef(code.poolIndex(offset)).toString());
            case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKESPECIAL, Opcodes.INVOKESTATIC, Opcodes.INVOKEINTERFACE ->
                escape(pool.methodRef(code.poolIndex(offset)).toString());
            case Opcodes.INVOKEDYNAMIC ->
                escape(pool.name(code.poolIndex(offset)) + pool.descriptor(code.poolIndex(offset)));
            case Opcodes.NEW, Opcodes.ANEWARRAY, Opcodes.CHECKCAST, Opcodes.INSTANCEOF ->
                escape(pool.className(code.poolIndex(offset)));
            case Opcodes.MULTIANEWARRAY -> escape(pool.className(code.poolIndex(offset))) + ", " + code.u1(offset + 3);
            case Opcodes.NEWARRAY -> ARRAY_TYPES[code.u1(offset + 1) - Opcodes.T_BOOLEAN];
            default -> Integer.toString(code.localSlot(offset));
        };
    }

    private static String cases(Bytecode code, int offset) {
        var text = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < code.caseCount(offset); i++) {
            text.add(code.caseKey(offset, i) + ": " + code.caseTarget(offset, i));
        }
        return text.add("default: " + code.defaultTarget(offset)).toString();
    }

    /** A constant on one line; numbers and strings are written as in Java. */
    public static String constant(Constant constant) {
        if (constant instanceof Constant.OfInt number) {
            return Integer.toString(number.value());
        } else if (constant instanceof Constant.OfLong number) {
            return number.value() + "L";
        } else if (constant instanceof Constant.OfFloat number) {
            return number.value() + "f";
        } else if (constant instanceof Constant.OfDouble number) {
            return Double.toString(number.value());
        } else if (constant instanceof Constant.OfString string) {
            return '"' + escape(string.value()) + '"';
        } else if (constant instanceof Constant.OfClass type) {
            return "class " + escape(type.name());
        } else if (constant instanceof Constant.OfMethodType type) {
            return "methodtype " + escape(type.descriptor());
        } else if (constant instanceof Constant.Handle handle) {
            return "handle " + escape(handle.owner() + "." + handle.name() + ":" + handle.descriptor());
        }
        DynamicRef ref = ((Constant.Dynamic) constant).ref();
        return "dynamic " + escape(ref.name() + ":" + ref.descriptor());
    }

    /** Names and strings may hold any character, and a listing must stay one line of ASCII. */
    public static String escape(String text) {
        var quoted = new StringBuilder();
        Printer.appendString(quoted, text);
        return quoted.substring(1, quoted.length() - 1);
    }
}
