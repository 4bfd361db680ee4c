package dev.unstack.regvm.execute;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.HostClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.unsafe.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Calls host code with the arguments in a frame, and leaves the result in slot 0. Subclasses are generated, so that a
 * call boxes nothing and uses no reflection.
 */
public abstract class Invoker {
    private static final String NAME = Type.getInternalName(Invoker.class);

    /** Generated code by name and erased descriptor. It belongs to no VM. */
    private static final Map<String, Class<?>> TARGET_CALLERS = new ConcurrentHashMap<>();

    private static final Map<HostMethod, Invoker> DIRECT = new ConcurrentHashMap<>();

    /** The receiver of the call, if that is not among the arguments. */
    @Nullable
    Object target;

    Invoker() {}

    public abstract void invoke(Frame arguments) throws Throwable;

    /** An invoker for a handle whose type is erased. */
    public static Invoker of(MethodHandle erased) {
        return on(
                erased, Descriptors.METHOD_HANDLE, "invokeExact", erased.type().toMethodDescriptorString());
    }

    /** An invoker for an instance of an interface of {@link DirectCalls}. */
    public static Invoker ofDirect(Object target, String erased) {
        return on(target, DirectCalls.interfaceFor(erased), DirectCalls.METHOD, erased);
    }

    private static Invoker on(Object target, String owner, String name, String erased) {
        String key = name.concat(erased);
        Class<?> caller = TARGET_CALLERS.get(key);
        if (caller == null) {
            caller = generate(
                    target instanceof MethodHandle ? INVOKEVIRTUAL : INVOKEINTERFACE,
                    owner,
                    name,
                    erased,
                    !(target instanceof MethodHandle),
                    true);
            TARGET_CALLERS.put(key, caller);
        }
        Invoker invoker = (Invoker) Classes.allocateGenerated(caller);
        invoker.target = target;
        return invoker;
    }

    /** Calls a method with a plain instruction. It must be {@link HostMethod#isOpenToAll open to all}. */
    public static Invoker direct(HostMethod method) {
        Invoker known = DIRECT.get(method);
        if (known == null) {
            HostClass owner = method.owner();
            int dispatched = owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
            int opcode = method.isStatic() ? INVOKESTATIC : dispatched;
            Invoker.class.getModule().addReads(owner.type().getModule());
            known = (Invoker) Classes.allocateGenerated(
                    generate(opcode, owner.name(), method.name(), method.descriptor(), owner.isInterface(), false));
            DIRECT.put(method, known);
        }
        return known;
    }

    private static Class<?> generate(
            int opcode, String owner, String name, String descriptor, boolean isInterface, boolean hasTarget) {
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL, NAME + "$Call", null, NAME, null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, "invoke", "(L" + FrameCode.FRAME + ";)V", null, null);
        int slot = 0;
        var references = new BitSet();
        if (hasTarget) {
            code.visitVarInsn(ALOAD, 0);
            code.visitFieldInsn(GETFIELD, NAME, "target", "Ljava/lang/Object;");
            code.visitTypeInsn(CHECKCAST, owner);
        } else if (opcode != INVOKESTATIC) {
            references.set(slot);
            loadArgument(code, slot++, Type.getObjectType(owner));
        }
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            references.set(slot, Descriptors.isReference(parameter));
            loadArgument(code, slot, parameter);
            slot += parameter.getSize();
        }
        // The frame must not keep an argument alive for the length of the call.
        for (int reference = references.nextSetBit(0);
                reference >= 0;
                reference = references.nextSetBit(reference + 1)) {
            FrameCode.clear(code, 1, reference);
        }
        code.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        Type result = Type.getReturnType(descriptor);
        if (result.getSort() != Type.VOID) {
            code.visitVarInsn(result.getOpcode(ISTORE), 2);
            FrameCode.store(code, 1, 0, result, 2);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(slot + 4, 4);
        return Classes.defineHidden(MethodHandles.lookup(), out.toByteArray());
    }

    private static void loadArgument(MethodVisitor code, int slot, Type type) {
        FrameCode.load(code, 1, slot, type);
        Descriptors.castFromErased(code, type);
    }
}
