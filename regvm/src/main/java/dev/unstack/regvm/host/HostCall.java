package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.Invoker;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A resolved call that the host carries out: into the JDK, to a native method, or on a receiver that is no guest, such
 * as a lambda or a proxy. Access has been checked already.
 */
public final class HostCall {
    static final String NESTMATE_SUFFIX = "$$Caller";

    private final GuestClass caller;
    private final RuntimeMethod method;
    private final String descriptor;
    private final boolean isVirtual;
    private final @Nullable MethodHandle substitute;

    /**
     * Links a call.
     *
     * @param descriptor as the caller wrote it, which for {@code MethodHandle.invoke} is not the method's own
     * @param isVirtual whether the host is to select the method by the receiver's class
     */
    public HostCall(GuestClass caller, RuntimeMethod method, String descriptor, boolean isVirtual) {
        this.caller = caller;
        this.method = method;
        this.descriptor = descriptor;
        this.isVirtual = isVirtual;
        this.substitute = method instanceof HostMethod host ? Substitutions.of(this, host) : null;
    }

    public static HostCall of(Call call) {
        return new HostCall(call.caller(), call.method(), call.descriptor(), call.isVirtual());
    }

    GuestClass caller() {
        return caller;
    }

    @Nullable
    MethodHandle substitute() {
        return substitute;
    }

    /** Whether the runtime does something else than the method that the call names, or something more. */
    public boolean isSubstituted() {
        return substitute != null;
    }

    /** Whether any class could make this call with a plain instruction, to the same effect. */
    public boolean isPlain() {
        return substitute == null
                && method instanceof HostMethod host
                && host.isOpenToAll()
                && !host.isSignaturePolymorphic()
                && !needsGuestAsCaller(host)
                && (isVirtual || host.isStatic() || host.isConstructor() || host.isFinal());
    }

    public Invoker invoker() {
        return isPlain() && !method.isConstructor() ? Invoker.direct((HostMethod) method) : Invoker.of(handle());
    }

    /** The call as a handle of its erased type. */
    public MethodHandle handle() {
        return Descriptors.erase(substitute != null ? substitute : original());
    }

    /** The call as it would be if nothing were substituted for it. */
    MethodHandle original() {
        Class<?> owner = method.owner().type();
        Lookup trusted = Handles.trustedLookup();
        try {
            if (method instanceof HostMethod host && needsGuestAsCaller(host)) {
                return throughNestmate();
            }
            MethodType type = type();
            if (method.isConstructor()) {
                return method instanceof HostMethod host
                        ? host.constructorHandle()
                        : Handles.constructorAsMethod(owner, type);
            } else if (method.isStatic()) {
                return trusted.findStatic(owner, method.name(), type);
            }
            return isVirtual
                    ? trusted.findVirtual(owner, method.name(), type)
                    : trusted.findSpecial(owner, method.name(), type, owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the host cannot link " + method, e);
        }
    }

    private MethodType type() {
        if (method instanceof HostMethod host) {
            return host.isSignaturePolymorphic() ? caller.pool().methodType(descriptor) : host.type();
        }
        return ((GuestClass) method.owner()).pool().methodType(descriptor);
    }

    private boolean needsGuestAsCaller(HostMethod host) {
        if (!host.isPublic() || host.isConstructor()) {
            return false;
        }
        return host.isCallerSensitive() && (isVirtual || host.isStatic() || host.isFinal());
    }

    /** Calls a handle from a frame of the caller's loader. Deserialisation loads by the nearest such frame. */
    MethodHandle fromCallersLoader(MethodHandle target) {
        MethodType erased = target.type().erase();
        MethodType type = erased.insertParameterTypes(0, MethodHandle.class);
        return inNestmate(type, INVOKEVIRTUAL, MethodHandle.class, "invokeExact", erased.toMethodDescriptorString())
                .bindTo(target.asType(erased))
                .asType(target.type());
    }

    /** Makes the call from a hidden nestmate of the caller's shell, which has its loader, package and rights. */
    private MethodHandle throughNestmate() {
        Class<?> owner = method.owner().type();
        MethodType type = method.isStatic() ? type() : type().insertParameterTypes(0, owner);
        int opcode = method.isStatic() ? INVOKESTATIC : owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        MethodHandle call = inNestmate(type, opcode, owner, method.name(), descriptor);
        return ((HostMethod) method).declares(IllegalAccessException.class) ? ReflectiveCalls.blaming(call) : call;
    }

    /** A method of a new nestmate, which passes its parameters to one call instruction. */
    private MethodHandle inNestmate(MethodType type, int opcode, Class<?> owner, String name, String calleeDescriptor) {
        String bridge = type.toMethodDescriptorString();
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL | ACC_SYNTHETIC, caller.name() + NESTMATE_SUFFIX, null, Descriptors.OBJECT, null);
        MethodVisitor code = out.visitMethod(ACC_STATIC, "call", bridge, null, null);
        int slots = Descriptors.loadParameters(code, bridge, 0);
        code.visitMethodInsn(opcode, Type.getInternalName(owner), name, calleeDescriptor, owner.isInterface());
        code.visitInsn(Type.getReturnType(bridge).getOpcode(IRETURN));
        code.visitMaxs(slots + 2, slots);
        try {
            Lookup nestmate = caller.lookup().defineHiddenClass(out.toByteArray(), true, Lookup.ClassOption.NESTMATE);
            return nestmate.findStatic(nestmate.lookupClass(), "call", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the host cannot link " + method, e);
        }
    }
}
