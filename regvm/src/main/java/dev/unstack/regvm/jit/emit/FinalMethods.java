package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeClass;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Class-hierarchy analysis (Dean, Grove and Chambers, 1995): the methods that no class loaded so far overrides.
 *
 * <p>Compiled code asks a call site whether that still holds. HotSpot folds the answer to a constant, and when the
 * site changes it throws away that machine code, also in frames that are running.
 */
final class FinalMethods {
    private static final MethodHandle HOLDS = MethodHandles.constant(boolean.class, true);
    private static final MethodHandle BROKEN = MethodHandles.constant(boolean.class, false);

    private final VirtualMachine vm;
    private final Events events;
    private final Map<GuestMethod, MutableCallSite> assumptions = new WeakHashMap<>();

    FinalMethods(VirtualMachine vm, Events events) {
        this.vm = vm;
        this.events = events;
    }

    /** A site that says whether a method of a class is still not overridden, or null if it is already. */
    synchronized @Nullable CallSite assume(GuestMethod method) {
        MutableCallSite site = assumptions.get(method);
        if (site == null) {
            site = new MutableCallSite(isOverridden(method) ? BROKEN : HOLDS);
            assumptions.put(method, site);
        }
        return site.getTarget() == HOLDS ? site : null;
    }

    private boolean isOverridden(GuestMethod method) {
        for (GuestClass loaded : vm.methodArea().classes()) {
            if (overrides(loaded, method)) {
                return true;
            }
        }
        return false;
    }

    private static boolean overrides(GuestClass loaded, GuestMethod method) {
        return loaded != method.owner()
                && method.owner().type().isAssignableFrom(loaded.type())
                && loaded.declaredMethod(method.name(), method.descriptor()) != null;
    }

    void classLoaded(GuestClass loaded) {
        // The JDK may hold the lock of a namespace, which finding a superclass can need, so ours is taken only briefly.
        for (RuntimeClass above = loaded.superclass(); above instanceof GuestClass guest; above = above.superclass()) {
            for (GuestMethod method : loaded.methods()) {
                GuestMethod inherited = guest.declaredMethod(method.name(), method.descriptor());
                if (inherited != null && withdraw(inherited)) {
                    events.overridden(inherited, loaded);
                }
            }
        }
    }

    private synchronized boolean withdraw(GuestMethod method) {
        MutableCallSite site = assumptions.get(method);
        if (site == null || site.getTarget() == BROKEN) {
            return false;
        }
        site.setTarget(BROKEN);
        MutableCallSite.syncAll(new MutableCallSite[] {site});
        return true;
    }
}
