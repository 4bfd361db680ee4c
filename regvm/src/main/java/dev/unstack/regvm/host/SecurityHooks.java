package dev.unstack.regvm.host;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.util.List;

/** Hides from a program's security manager what the runtime does for its own ends. The JVM asks it nothing either. */
final class SecurityHooks {
    /** Finding the caller makes checks of its own. */
    private static final ThreadLocal<Boolean> IS_LOOKING = new ThreadLocal<>();

    private SecurityHooks() {}

    static List<Patch> patches() {
        Callers.isRuntime();
        return List.of(Patch.after("java.lang.System", "getSecurityManager(", SecurityHooks::manager));
    }

    private static void manager(Invocation call) {
        if (call.result() != null && (IS_LOOKING.get() != null || isAskedForRuntime())) {
            call.returns(null);
        }
    }

    private static boolean isAskedForRuntime() {
        IS_LOOKING.set(true);
        try {
            return Callers.isRuntime();
        } finally {
            IS_LOOKING.remove();
        }
    }
}
