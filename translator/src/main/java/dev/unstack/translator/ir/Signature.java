package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.Arrays;

/** The types of the operands and of the result of an operation. */
public final class Signature {
    private final ValueType[] operands;
    private final ValueType result;

    private Signature(ValueType result, ValueType... operands) {
        this.operands = operands;
        this.result = result;
    }

    /** Reads the notation of the opcode table, such as {@code JI>J}. */
    static Signature parse(String types) {
        ValueType[] operands = new ValueType[types.length() - 2];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = ValueType.of(types.charAt(i));
        }
        return new Signature(ValueType.of(types.charAt(types.length() - 1)), operands);
    }

    /** {@return the types that a method takes, its receiver first, and the type that it returns} */
    public static Signature of(MethodInfo method) {
        return ofMethod(method.descriptor(), !method.isStatic());
    }

    /**
     * {@return the types of an operation on a symbol} {@code move} and {@code return} have none of their own: they
     * take the type of their operand.
     *
     * @throws IllegalArgumentException for those two, or if the symbol is of the wrong kind
     */
    public static Signature of(Opcode opcode, Symbol symbol) {
        Signature fixed = opcode.fixedSignature();
        if (fixed != null) {
            return fixed;
        }
        return switch (opcode) {
            case GETSTATIC -> new Signature(fieldType(symbol));
            case PUTSTATIC -> new Signature(ValueType.VOID, fieldType(symbol));
            case GETFIELD -> new Signature(fieldType(symbol), ValueType.REFERENCE);
            case PUTFIELD -> new Signature(ValueType.VOID, ValueType.REFERENCE, fieldType(symbol));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE ->
                ofMethod(symbol.method().descriptor(), true);
            case INVOKESTATIC -> ofMethod(symbol.method().descriptor(), false);
            case INVOKEDYNAMIC -> ofMethod(symbol.callSite().descriptor(), false);
            case MULTIANEWARRAY -> ofDimensions(symbol.dimensions());
            case LDC -> new Signature(constantType(symbol.constant()));
            default -> throw new IllegalArgumentException(opcode.mnemonic() + " takes the type of its operand");
        };
    }

    /** The same as {@code of(opcode, symbol).result()}, but allocates nothing and knows about moves and returns. */
    static ValueType resultOf(Opcode opcode, Symbol symbol, Value[] operands) {
        return switch (opcode) {
            case MOVE -> operands[0].type();
            case RETURN, PUTSTATIC, PUTFIELD -> ValueType.VOID;
            case GETSTATIC, GETFIELD -> fieldType(symbol);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE, INVOKESTATIC ->
                returnType(symbol.method().descriptor());
            default -> of(opcode, symbol).result;
        };
    }

    private static ValueType returnType(String descriptor) {
        char last = descriptor.charAt(descriptor.length() - 1);
        return last == ';' || descriptor.charAt(descriptor.length() - 2) == '['
                ? ValueType.REFERENCE
                : ValueType.of(last);
    }

    private static ValueType fieldType(Symbol symbol) {
        return ValueType.of(symbol.field().descriptor().charAt(0));
    }

    private static ValueType constantType(Constant constant) {
        return constant instanceof Constant.Dynamic dynamic
                ? ValueType.of(dynamic.ref().descriptor().charAt(0))
                : ValueType.REFERENCE;
    }

    private static Signature ofDimensions(int dimensions) {
        ValueType[] lengths = new ValueType[dimensions];
        Arrays.fill(lengths, ValueType.INT);
        return new Signature(ValueType.REFERENCE, lengths);
    }

    private static Signature ofMethod(String descriptor, boolean hasReceiver) {
        int first = hasReceiver ? 1 : 0;
        int count = first;
        for (int at = 1; descriptor.charAt(at) != ')'; at = endOfType(descriptor, at)) {
            count++;
        }
        ValueType[] operands = new ValueType[count];
        if (hasReceiver) {
            operands[0] = ValueType.REFERENCE;
        }
        int at = 1;
        for (int i = first; i < count; i++) {
            operands[i] = ValueType.of(descriptor.charAt(at));
            at = endOfType(descriptor, at);
        }
        return new Signature(ValueType.of(descriptor.charAt(at + 1)), operands);
    }

    private static int endOfType(String descriptor, int start) {
        int at = start;
        while (descriptor.charAt(at) == '[') {
            at++;
        }
        return (descriptor.charAt(at) == 'L' ? descriptor.indexOf(';', at) : at) + 1;
    }

    /** {@return the number of operands} */
    public int operandCount() {
        return operands.length;
    }

    /** {@return the type of the operand at this index} */
    public ValueType operand(int index) {
        return operands[index];
    }

    /** {@return the type of the result, {@link ValueType#VOID} if there is none} */
    public ValueType result() {
        return result;
    }
}
