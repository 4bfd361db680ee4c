package dev.unstack.translator.verify;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CALOAD;
import static org.objectweb.asm.Opcodes.CASTORE;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.FALOAD;
import static org.objectweb.asm.Opcodes.FASTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_2;
import static org.objectweb.asm.Opcodes.ICONST_3;
import static org.objectweb.asm.Opcodes.ICONST_4;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The message that HotSpot gives a {@link NullPointerException} (JEP 358): what could not be done, and which expression
 * was null. Programs print these messages, so HotSpot's oddities are kept.
 */
public final class NullPointerMessage {
    /** How many steps of an access path such as {@code a.b.c} are shown. */
    private static final int MAX_DETAIL = 5;

    private static final String[] ELEMENT_NAMES = {
        "int", "long", "float", "double", "object", "byte/boolean", "char", "short"
    };

    private final MethodInfo method;
    private final Bytecode code;
    private final ConstantPool pool;
    private final OperandSources sources;

    private NullPointerMessage(MethodInfo method, int offset) {
        this.method = method;
        this.code = method.requireCode();
        this.pool = method.owner().pool();
        this.sources = new OperandSources(method, offset);
    }

    /** The message for an instruction of a verified method, or null if the instruction dereferences nothing. */
    public static @Nullable String at(MethodInfo method, int offset) {
        var message = new NullPointerMessage(method, offset);
        String action = message.action(offset);
        return action == null ? null : action + message.cause(offset);
    }

    private @Nullable String action(int offset) {
        int operation = code.operation(offset);
        return switch (operation) {
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD ->
                "Cannot load from " + ELEMENT_NAMES[operation - IALOAD] + " array";
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE ->
                "Cannot store to " + ELEMENT_NAMES[operation - IASTORE] + " array";
            case ARRAYLENGTH -> "Cannot read the array length";
            case ATHROW -> "Cannot throw exception";
            case MONITORENTER -> "Cannot enter synchronized block";
            case MONITOREXIT -> "Cannot exit synchronized block";
            case GETFIELD -> "Cannot read field \"" + memberName(offset) + "\"";
            case PUTFIELD -> "Cannot assign field \"" + memberName(offset) + "\"";
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE ->
                memberName(offset).equals(MethodInfo.CONSTRUCTOR)
                        ? null
                        : "Cannot invoke \"" + methodName(offset) + "\"";
            default -> null;
        };
    }

    /** What is dereferenced is always the deepest operand. */
    private String cause(int offset) {
        int depth = sources.slotsPopped(offset) - 1;
        int source = sources.sourceOf(offset, depth);
        if (source == OperandSources.UNKNOWN) {
            return "";
        }
        int operation = code.operation(source);
        boolean isCall = operation >= INVOKEVIRTUAL && operation <= INVOKEINTERFACE;
        String opening = isCall ? " because the return value of \"" : " because \"";
        String expression = operand(offset, depth, MAX_DETAIL);
        return expression == null ? opening : opening + expression + "\" is null";
    }

    /** An operand of the instruction at this offset as a Java expression, if it is a simple enough one. */
    private @Nullable String operand(int offset, int depth, int detail) {
        int source = detail > 0 ? sources.sourceOf(offset, depth) : OperandSources.UNKNOWN;
        if (source == OperandSources.UNKNOWN) {
            return null;
        }
        int operation = code.operation(source);
        return switch (operation) {
            case ILOAD, ALOAD -> variable(source, !sources.mayBeWritten(offset, code.localSlot(source)));
            case ACONST_NULL -> "null";
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
                Integer.toString(operation - ICONST_0);
            case BIPUSH -> Integer.toString(code.s1(source + 1));
            case SIPUSH -> Integer.toString(code.s2(source + 1));
            case IALOAD, AALOAD ->
                Objects.requireNonNullElse(operand(source, 1, detail - 1), "<array>") + "["
                        + Objects.requireNonNullElse(operand(source, 0, detail), "...") + "]";
            case GETSTATIC -> className(pool.fieldRef(code.poolIndex(source)).owner()) + "." + memberName(source);
            case GETFIELD -> {
                String object = operand(source, 0, detail - 1);
                yield object == null ? memberName(source) : object + "." + memberName(source);
            }
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> methodName(source);
            default -> null;
        };
    }

    private String variable(int load, boolean holdsArgument) {
        int slot = code.localSlot(load);
        String name = declaredName(slot, load);
        if (name != null) {
            return name;
        }
        if (holdsArgument && !method.isStatic() && slot == 0) {
            return "this";
        }
        int end = method.isStatic() ? 0 : 1;
        Type[] parameters = Type.getArgumentTypes(method.descriptor());
        for (int i = 0; holdsArgument && i < parameters.length; i++) {
            end += parameters[i].getSize();
            if (slot < end) {
                return "<parameter" + (i + 1) + ">";
            }
        }
        return "<local" + slot + ">";
    }

    private String memberName(int offset) {
        return pool.name(code.poolIndex(offset));
    }

    private String methodName(int offset) {
        MethodRef target = pool.methodRef(code.poolIndex(offset));
        var text = new StringJoiner(", ", className(target.owner()) + "." + target.name() + "(", ")");
        for (Type parameter : Type.getArgumentTypes(target.descriptor())) {
            String name = parameter.getClassName();
            // HotSpot compares only the start here, so StringBuilder loses its package too.
            boolean shorten = name.startsWith("java.lang.Object") || name.startsWith("java.lang.String");
            text.add(shorten ? name.substring("java.lang.".length()) : name);
        }
        return text.toString();
    }

    private static String className(String internalName) {
        return switch (internalName) {
            case "java/lang/Object" -> "Object";
            case "java/lang/String" -> "String";
            default -> internalName.replace('/', '.');
        };
    }

    /** HotSpot lets the range of a variable include its end. */
    private @Nullable String declaredName(int slot, int offset) {
        for (Bytecode.Variable variable : code.variables()) {
            if (variable.slot() == slot && variable.start() <= offset && offset <= variable.end()) {
                return variable.name();
            }
        }
        return null;
    }
}
