package dev.unstack.regvm.host;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.AccessContexts;
import java.security.ProtectionDomain;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Has a security manager judge the guest's frames, and see nothing that the runtime does for its own ends. */
final class SecurityHooks {
    /** The last JDK that lets a program have a security manager. */
    static final int LAST_JDK = 23;

    private static final String CONTROLLER = "java.security.AccessController";

    /** Finding the caller makes checks of its own. */
    private static final ThreadLocal<Boolean> IS_LOOKING = new ThreadLocal<>();

    private SecurityHooks() {}

    static List<Patch> patches() {
        // The hooks run while classes load and call sites link, so they must have nothing left to load or link.
        isAskedForRuntime();
        visibleDomains();
        AccessContexts.ofStack();
        AccessContexts.passOverOurDomain();
        return List.of(
                Patch.after("java.lang.System", "getSecurityManager(", SecurityHooks::manager),
                Patch.insteadOfCalls(CONTROLLER, "getStackAccessControlContext(", SecurityHooks::context));
    }

    private static void manager(Invocation call) {
        if (call.result() != null && (IS_LOOKING.get() != null || isAskedForRuntime())) {
            call.returns(null);
        }
    }

    /** The host finds our protection domain on the stack, where it should find the guest's. */
    private static void context(Invocation call) {
        Object context = AccessContexts.ofStack();
        if (context != null && IS_LOOKING.get() == null) {
            AccessContexts.setDomains(context, visibleDomains());
        }
        call.returns(context);
    }

    private static boolean isAskedForRuntime() {
        return look(Callers::isRuntime);
    }

    private static List<ProtectionDomain> visibleDomains() {
        return look(() -> StackWalks.ofVisible(SecurityHooks::domains));
    }

    /** The domains of the frames, down to the one that has begun a privileged action. */
    private static List<ProtectionDomain> domains(Stream<VisibleFrame> stack) {
        Set<ProtectionDomain> domains = new LinkedHashSet<>();
        boolean isPrivileged = false;
        for (Iterator<VisibleFrame> frames = stack.iterator(); frames.hasNext(); ) {
            VisibleFrame frame = frames.next();
            if (frame.element().getClassName().equals(CONTROLLER)) {
                isPrivileged |= frame.element().getMethodName().startsWith("doPrivileged");
                continue;
            }
            if (frame.declaringClass().getClassLoader() != null) {
                domains.add(frame.declaringClass().getProtectionDomain());
            }
            if (isPrivileged) {
                break;
            }
        }
        return List.copyOf(domains);
    }

    private static <T> T look(Supplier<T> atStack) {
        IS_LOOKING.set(true);
        try {
            return atStack.get();
        } finally {
            IS_LOOKING.remove();
        }
    }
}
