package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.write;

import java.lang.invoke.MethodHandle;
import java.security.ProtectionDomain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a security manager is shown of a stack, on the JDKs that have one. */
@SuppressWarnings("removal")
public final class AccessContexts {
    private static final MethodHandle OF_STACK =
            Handles.find(java.security.AccessController.class, "getStackAccessControlContext");

    private AccessContexts() {}

    /** The context that the host finds on this thread's stack, or null if there is only the JDK's code. */
    public static @Nullable Object ofStack() {
        try {
            return (java.security.AccessControlContext) OF_STACK.invokeExact();
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** A thread that was made earlier has inherited our domain, for which the program's policy says nothing. */
    public static void passOverOurDomain() {
        long offset = ByOffset.offsetOf(ProtectionDomain.class, "hasAllPerm");
        Internals.UNSAFE.putBoolean(AccessContexts.class.getProtectionDomain(), offset, true);
    }

    public static void setDomains(Object context, List<ProtectionDomain> domains) {
        write(
                context.getClass(),
                "context",
                context,
                domains.isEmpty() ? null : domains.toArray(new ProtectionDomain[0]));
    }
}
