package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The classes from which caller-sensitive methods are called. Each is a hidden nestmate of a shell, and so has its
 * loader, module, package and private access. It answers to the shell's name, and hooks lend it the rest.
 */
final class Nestmates {
    private static final String SUFFIX = "$$Caller";
    private static final String METHOD = "call";

    /** One nestmate makes all of a class's calls of a method, since the JDK does some things once for each caller. */
    private static final ClassValue<Map<HostMethod, MethodHandle>> CALLS = new ClassValue<>() {
        @Override
        protected Map<HostMethod, MethodHandle> computeValue(Class<?> shell) {
            return new ConcurrentHashMap<>();
        }
    };

    /** The attachment of a nestmate. */
    private record StandsFor(Class<?> shell) {}

    private Nestmates() {}

    static List<Patch> patches() {
        return List.of(
                Patch.before(
                        "jdk.internal.reflect.Reflection",
                        "verifyMemberAccess(",
                        call -> call.setArgument(0, represented(call.argument(0)))),
                Patch.after("java.lang.invoke.MethodHandles", "lookup(", call -> {
                    if (call.result() instanceof Lookup lookup
                            && represented(lookup.lookupClass()) instanceof Class<?> shell
                            && shell != lookup.lookupClass()) {
                        call.returns(Handles.lookupOf(shell));
                    }
                }));
    }

    static @Nullable Object represented(@Nullable Object caller) {
        return caller instanceof Class<?> type && Classes.attachmentOf(type) instanceof StandsFor standsFor
                ? standsFor.shell
                : caller;
    }

    /** A handle that calls a method from a nestmate of the caller. */
    static MethodHandle call(GuestClass caller, HostMethod method) throws ReflectiveOperationException {
        Map<HostMethod, MethodHandle> calls = CALLS.get(caller.type());
        MethodHandle known = calls.get(method);
        if (known == null) {
            known = generate(caller, method);
            calls.put(method, known);
        }
        return known;
    }

    private static MethodHandle generate(GuestClass caller, HostMethod method) throws ReflectiveOperationException {
        Class<?> owner = method.owner().type();
        MethodType type = method.isStatic() ? method.type() : method.type().insertParameterTypes(0, owner);
        int opcode = method.isStatic() ? INVOKESTATIC : owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        String bridge = type.toMethodDescriptorString();
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL | ACC_SYNTHETIC, caller.name() + SUFFIX, null, Descriptors.OBJECT, null);
        MethodVisitor code = out.visitMethod(ACC_STATIC, METHOD, bridge, null, null);
        int slots = Descriptors.loadParameters(code, bridge, 0);
        code.visitMethodInsn(opcode, method.owner().name(), method.name(), method.descriptor(), owner.isInterface());
        code.visitInsn(Type.getReturnType(bridge).getOpcode(IRETURN));
        code.visitMaxs(slots + 2, slots);
        Lookup nestmate = caller.lookup().defineHiddenClass(out.toByteArray(), true, Lookup.ClassOption.NESTMATE);
        MethodHandle handle = nestmate.findStatic(nestmate.lookupClass(), METHOD, type);
        Classes.attach(nestmate.lookupClass(), new StandsFor(caller.type()));
        Classes.rename(nestmate.lookupClass(), caller.type());
        return handle;
    }
}
