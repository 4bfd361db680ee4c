package dev.unstack.regvm.execute;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.HostClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.unsafe.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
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

    /** Generated code by erased descriptor. It belongs to no VM. */
    private static final Map<String, Class<?>> HANDLE_CALLERS = new ConcurrentHashMap<>();

    private static final Map<HostMethod, Invoker> DIRECT = new ConcurrentHashMap<>();

    /** What the generated code calls, if it calls through a handle. */
    @Nullable
    MethodHandle handle;

    Invoker() {}

    public abstract void invoke(Frame arguments) throws Throwable;

    /** An invoker for a handle whose type is erased. */
    public static Invoker of(MethodHandle erased) {
        String descriptor = erased.type().toMethodDescriptorString();
        Class<?> caller = HANDLE_CALLERS.get(descriptor);
        if (caller == null) {
            caller = generate(INVOKEVIRTUAL, Descriptors.METHOD_HANDLE, "invokeExact", descriptor, false);
            HANDLE_CALLERS.put(descriptor, caller);
        }
        Invoker invoker = instantiate(caller);
        invoker.handle = erased;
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
            known = instantiate(
                    generate(opcode, owner.name(), method.name(), method.descriptor(), owner.isInterface()));
            DIRECT.put(method, known);
        }
        return known;
    }

    private static Class<?> generate(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL, NAME + "$Call", null, NAME, null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, "invoke", "(L" + FrameCode.FRAME + ";)V", null, null);
        int slot = 0;
        if (owner.equals(Descriptors.METHOD_HANDLE) && name.equals("invokeExact")) {
            code.visitVarInsn(ALOAD, 0);
            code.visitFieldInsn(GETFIELD, NAME, "handle", "L" + Descriptors.METHOD_HANDLE + ";");
        } else if (opcode != INVOKESTATIC) {
            loadArgument(code, slot++, Type.getObjectType(owner));
        }
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            loadArgument(code, slot, parameter);
            slot += parameter.getSize();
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

    private static Invoker instantiate(Class<?> generated) {
        try {
            return (Invoker) Classes.allocate(generated);
        } catch (InstantiationException e) {
            throw new LinkageError("a generated invoker is abstract", e);
        }
    }
}
