package dev.unstack.regvm.host;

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

/**
 * A resolved call that the host carries out: into the JDK, to a native method, or on a receiver that is no guest, such
 * as a lambda or a proxy. Access has been checked already.
 */
public final class HostCall {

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
                return Nestmates.call(caller, host);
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
}
