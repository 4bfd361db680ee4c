package dev.unstack.regvm.link;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Erases descriptors to the five types that a frame knows: int, long, float, double and Object. An erased descriptor
 * names no guest class, so linking it loads none, and generated code can be shared by every method of that shape.
 */
public final class Descriptors {
    public static final String OBJECT = "java/lang/Object";
    public static final String METHOD_HANDLE = "java/lang/invoke/MethodHandle";

    private static final Type OBJECT_TYPE = Type.getObjectType(OBJECT);

    private Descriptors() {}

    public static boolean isReference(Type type) {
        return type.getSort() >= Type.ARRAY;
    }

    public static Type erase(Type type) {
        return switch (type.getSort()) {
            case Type.BOOLEAN, Type.CHAR, Type.BYTE, Type.SHORT -> Type.INT_TYPE;
            case Type.ARRAY, Type.OBJECT -> OBJECT_TYPE;
            default -> type;
        };
    }

    /** The erased descriptor of a method, with its receiver as the first parameter if it has one. */
    public static String erase(String descriptor, boolean hasReceiver) {
        var erased = new StringBuilder(hasReceiver ? "(Ljava/lang/Object;" : "(");
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            erased.append(erase(parameter).getDescriptor());
        }
        return erased.append(')')
                .append(erase(Type.getReturnType(descriptor)).getDescriptor())
                .toString();
    }

    /** The method type of an erased descriptor. */
    public static MethodType typeOf(String erased) {
        return MethodType.fromMethodDescriptorString(erased, ClassLoader.getPlatformClassLoader());
    }

    /** Adapts a handle to its erased type. As in bytecode, small integers narrow and interfaces go unchecked. */
    public static MethodHandle erase(MethodHandle handle) {
        MethodType erased = typeOf(erase(handle.type().erase().toMethodDescriptorString(), false));
        return MethodHandles.explicitCastArguments(handle.asFixedArity(), erased);
    }

    /** Pushes the parameters, and returns the first slot after them. */
    public static int loadParameters(MethodVisitor code, String descriptor, int firstSlot) {
        int slot = firstSlot;
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
            slot += parameter.getSize();
        }
        return slot;
    }

    public static void castFromErased(MethodVisitor code, Type type) {
        if (isReference(type) && !type.getInternalName().equals(OBJECT)) {
            code.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
        }
    }
}
