package dev.unstack.translator.known;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What the definition of a value alone says about it. */
public final class Definitions {
    /** How many definitions to look back through; a bound keeps each question constant in time. */
    private static final int LOOK_BACK = 3;

    private static final int MAX_EDGES = 8;

    private Definitions() {}

    /** The same object as it was before any cast. */
    public static Value uncast(Value value) {
        Value source = value;
        while (source instanceof Instruction cast && cast.opcode() == Opcode.CHECKCAST) {
            source = cast.operand(0);
        }
        return source;
    }

    /** The instruction that defines a value, if it has this opcode, or else null. */
    public static @Nullable Instruction definedBy(Opcode opcode, Value value) {
        return value instanceof Instruction instruction && instruction.opcode() == opcode ? instruction : null;
    }

    public static boolean isNull(Value value) {
        return value instanceof Literal literal && literal.isNull();
    }

    public static boolean isNeverNull(Value value) {
        Value source = uncast(value);
        if (source instanceof Instruction instruction) {
            return instruction.opcode().has(Effect.ALLOCATES) || instruction.opcode() == Opcode.CATCH;
        }
        return source instanceof Literal literal ? !literal.isNull() : isThis(source);
    }

    private static boolean isThis(Value value) {
        return value instanceof Parameter parameter
                && parameter.index() == 0
                && isArgument(parameter)
                && !parameter.block().function().method().isStatic();
    }

    /** Whether a value is a parameter of the method itself. */
    public static boolean isArgument(Value value) {
        return value instanceof Parameter parameter
                && parameter.block() == parameter.block().function().entry();
    }

    /**
     * A class that a reference is an instance of unless it is null, or null if none is known. A declared interface
     * does not count: the verifier lets any object pass for one.
     */
    public static @Nullable KnownClass classOf(Value value, Linkage linkage) {
        if (value instanceof Instruction cast && cast.opcode() == Opcode.CHECKCAST) {
            Instruction allocation = definedBy(Opcode.NEW, uncast(cast));
            return linkage.classOf(allocation != null ? allocation : cast);
        }
        if (value instanceof Instruction allocation && allocation.opcode() == Opcode.NEW) {
            return linkage.classOf(allocation);
        }
        if (value instanceof Parameter self && isThis(self)) {
            KnownClass own =
                    linkage.classes().of(self.block().function().method().owner());
            return own == null || own.isInterface() ? null : own;
        }
        String descriptor = descriptorOf(value, LOOK_BACK);
        if (descriptor == null || !descriptor.startsWith("L")) {
            return null;
        }
        KnownClass declared = linkage.classes().named(descriptor.substring(1, descriptor.length() - 1));
        return declared == null || declared.isInterface() ? null : declared;
    }

    /** Whether a reference is declared to be an array. */
    static boolean isArray(Value value) {
        String descriptor = descriptorOf(value, LOOK_BACK);
        return descriptor != null && descriptor.startsWith("[");
    }

    private static @Nullable String descriptorOf(Value value, int depth) {
        if (value instanceof Parameter parameter && isArgument(parameter) && !isThis(parameter)) {
            MethodInfo method = parameter.block().function().method();
            int index = parameter.index() - (method.isStatic() ? 0 : 1);
            return Type.getArgumentTypes(method.descriptor())[index].getDescriptor();
        }
        if (!(value instanceof Instruction instruction)) {
            return null;
        }
        Symbol symbol = instruction.symbol();
        return switch (instruction.opcode()) {
            case GETFIELD, GETSTATIC -> symbol.field().descriptor();
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                returned(symbol.method().descriptor());
            case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> symbol.className();
            case CHECKCAST -> symbol.className().startsWith("[") ? symbol.className() : null;
            case AALOAD -> {
                String array = depth == 0 ? null : descriptorOf(instruction.operand(0), depth - 1);
                yield array != null && array.startsWith("[") ? array.substring(1) : null;
            }
            default -> null;
        };
    }

    /** The descriptor of what a method returns. A parenthesis may be part of a class name, so this parses. */
    private static String returned(String methodDescriptor) {
        return Type.getReturnType(methodDescriptor).getDescriptor();
    }

    /** A value as it is once stored or returned as a type. Any instruction that this takes goes before {@code at}. */
    public static Value narrow(Value value, char type, Instruction at) {
        if (fits(value, type)) {
            return value;
        }
        Value[] operands = type == 'Z' ? new Value[] {value, Literal.ofInt(1)} : new Value[] {value};
        Opcode opcode =
                switch (type) {
                    case 'Z' -> Opcode.IAND;
                    case 'B' -> Opcode.I2B;
                    case 'C' -> Opcode.I2C;
                    default -> Opcode.I2S;
                };
        Instruction narrowed = at.block().function().newInstruction(opcode, Symbol.NONE, at.origin(), operands);
        narrowed.moveBefore(at);
        return narrowed;
    }

    /** Whether narrowing to the type with this descriptor letter leaves a value as it is. */
    public static boolean fits(Value value, char type) {
        return (type != 'Z' && type != 'B' && type != 'C' && type != 'S') || fits(value, type, LOOK_BACK);
    }

    private static boolean fits(Value value, char type, int depth) {
        if (value instanceof Literal literal) {
            return fits(literal.asInt(), type);
        }
        if (value instanceof Instruction instruction) {
            return resultFits(instruction, type, depth);
        }
        // Bytecode may pass any int for a boolean argument, so a method's own parameters promise nothing.
        Parameter parameter = (Parameter) value;
        ReadOnlyList<Edge> edges = parameter.block().predecessors();
        boolean allFit = depth > 0 && !edges.isEmpty() && edges.size() <= MAX_EDGES;
        for (int i = 0; allFit && i < edges.size(); i++) {
            allFit = fits(edges.get(i).argument(parameter.index()), type, depth - 1);
        }
        return allFit;
    }

    private static boolean fits(int number, char type) {
        return switch (type) {
            case 'Z' -> number == (number & 1);
            case 'B' -> number == (byte) number;
            case 'C' -> number == (char) number;
            default -> number == (short) number;
        };
    }

    private static boolean resultFits(Instruction instruction, char type, int depth) {
        return switch (instruction.opcode()) {
            case INSTANCEOF -> true;
            case I2B, BALOAD -> isWithin('B', type);
            case I2C, CALOAD -> type == 'C';
            case I2S, SALOAD -> type == 'S';
            case GETFIELD, GETSTATIC, INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                isWithin(Objects.requireNonNull(descriptorOf(instruction, 0)).charAt(0), type);
            case IAND ->
                (instruction.operand(1) instanceof Literal mask && mask.asInt() >= 0)
                        ? fits(mask.asInt(), type)
                        : operandsFit(instruction, type, depth);
            case IOR, IXOR -> operandsFit(instruction, type, depth);
            default -> false;
        };
    }

    private static boolean operandsFit(Instruction bitwise, char type, int depth) {
        return depth > 0 && fits(bitwise.operand(0), type, depth - 1) && fits(bitwise.operand(1), type, depth - 1);
    }

    private static boolean isWithin(char narrower, char type) {
        return narrower == type || narrower == 'Z' || (narrower == 'B' && type == 'S');
    }
}
