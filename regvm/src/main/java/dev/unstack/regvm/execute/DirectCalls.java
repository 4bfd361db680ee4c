package dev.unstack.regvm.execute;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Intrinsics;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Calls that hand an argument over for good. A method that overwrites a parameter, as Clojure's all do, lets go of the
 * argument on {@code java}. The frames of a method handle would hold it until the call returns, so such a method is
 * reached through an interface instead, and each frame on the way clears its locals.
 *
 * <p>There is one interface for each erased descriptor, in {@code java.lang}, where every loader finds it.
 */
public final class DirectCalls {
    /** The one abstract method of each interface. It has the erased descriptor. */
    public static final String METHOD = "call";

    /** The descriptor of a call site that gives the instance to call. */
    public static final String TARGET_SITE = "()Ljava/lang/Object;";

    private static final String TARGET_LAST = "callLast";
    private static final Map<String, Class<?>> INTERFACES = new HashMap<>();
    private static final Map<String, Class<?>> ADAPTERS = new ConcurrentHashMap<>();
    private static final Map<String, Class<?>> SELECTORS = new ConcurrentHashMap<>();

    private DirectCalls() {}

    /** The internal name of the interface for an erased descriptor. */
    public static String interfaceFor(String erased) {
        synchronized (INTERFACES) {
            Class<?> type = INTERFACES.get(erased);
            if (type == null) {
                String name = Classes.nameInJavaLang("Call" + INTERFACES.size() + "_");
                type = Classes.define(null, name, generate(name, erased), null);
                INTERFACES.put(erased, type);
            }
            return Type.getInternalName(type);
        }
    }

    /** Emits a call that takes the arguments from the stack, and above them an instance of the interface. */
    public static void emitCall(MethodVisitor code, String erased) {
        code.visitMethodInsn(INVOKESTATIC, interfaceFor(erased), TARGET_LAST, withTarget(erased), true);
    }

    /** Puts null into each reference parameter. */
    public static void clearParameters(MethodVisitor code, String descriptor, int firstSlot) {
        int slot = firstSlot;
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            if (Descriptors.isReference(parameter)) {
                code.visitInsn(ACONST_NULL);
                code.visitVarInsn(ASTORE, slot);
            }
            slot += parameter.getSize();
        }
    }

    private static String withTarget(String erased) {
        return erased.replace(")", "Ljava/lang/Object;)");
    }

    private static byte[] generate(String name, String erased) {
        var out = new ClassWriter(0);
        out.visit(V17, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, null, Descriptors.OBJECT, null);
        out.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, METHOD, erased, null, null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC | ACC_STATIC, TARGET_LAST, withTarget(erased), null, null);
        Intrinsics.forceInlining(code);
        int target = (Type.getArgumentsAndReturnSizes(erased) >> 2) - 1;
        code.visitVarInsn(ALOAD, target);
        Descriptors.loadParameters(code, erased, 0);
        clearParameters(code, erased, 0);
        code.visitMethodInsn(INVOKEINTERFACE, name, METHOD, erased, true);
        code.visitInsn(Type.getReturnType(erased).getOpcode(IRETURN));
        code.visitMaxs(target + 2, target + 1);
        return out.toByteArray();
    }

    /** An instance of the interface that calls a handle of the erased type. */
    public static Object through(MethodHandle handle) {
        String erased = handle.type().toMethodDescriptorString();
        Class<?> type = ADAPTERS.computeIfAbsent(erased, key -> generateAdapter(key, DirectCalls::callHandle));
        return Classes.instanceWith(type, "handle", handle);
    }

    /** An instance of the interface that hands each call on to the instance which a handle gives for its receiver. */
    public static Object selecting(String erased, MethodHandle targetOfReceiver) {
        Class<?> type = SELECTORS.computeIfAbsent(erased, key -> generateAdapter(key, DirectCalls::callSelected));
        return Classes.instanceWith(type, "handle", targetOfReceiver);
    }

    private static void callHandle(MethodVisitor code, String erased) {
        Descriptors.loadParameters(code, erased, 1);
        code.visitMethodInsn(INVOKEVIRTUAL, Descriptors.METHOD_HANDLE, "invokeExact", erased, false);
    }

    private static void callSelected(MethodVisitor code, String erased) {
        String selection = "(Ljava/lang/Object;)Ljava/lang/Object;";
        code.visitVarInsn(ALOAD, 1);
        code.visitMethodInsn(INVOKEVIRTUAL, Descriptors.METHOD_HANDLE, "invokeExact", selection, false);
        Descriptors.loadParameters(code, erased, 1);
        clearParameters(code, erased, 1);
        code.visitMethodInsn(INVOKEINTERFACE, interfaceFor(erased), METHOD, erased, true);
    }

    /** Generates a class whose method pushes the handle in its field, and then does what {@code body} writes. */
    private static Class<?> generateAdapter(String erased, BiConsumer<MethodVisitor, String> body) {
        var out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String name = Type.getInternalName(DirectCalls.class) + "$Adapter";
        String handle = "L" + Descriptors.METHOD_HANDLE + ";";
        out.visit(V17, ACC_FINAL, name, null, Descriptors.OBJECT, new String[] {interfaceFor(erased)});
        out.visitField(ACC_FINAL, "handle", handle, null, null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, METHOD, erased, null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, name, "handle", handle);
        body.accept(code, erased);
        code.visitInsn(Type.getReturnType(erased).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
        return Classes.defineHidden(MethodHandles.lookup(), out.toByteArray());
    }
}
