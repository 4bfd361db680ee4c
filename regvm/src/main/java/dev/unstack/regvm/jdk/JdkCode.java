package dev.unstack.regvm.jdk;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.link.JdkNamespace;
import dev.unstack.regvm.link.LinkingContext;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds, for one VM, the bytecode to execute in place of a call into the host. */
public final class JdkCode {
    /** The JDK's own call sites. The classes that they make are never unloaded, so all VMs share them. */
    private static final Map<String, CallSite> SITES = new ConcurrentHashMap<>();

    private final LinkingContext context;
    private final JdkNamespace classes;

    /**
     * Makes it for a VM. Whatever patches the process is to have must be installed by now.
     *
     * @param loader that of the class path
     * @param isSubstituted whether the runtime changes the calls of a class's methods of a name
     */
    public JdkCode(LinkingContext context, ClassLoader loader, BiPredicate<Class<?>, String> isSubstituted) {
        this.context = context;
        this.classes = new JdkNamespace(context, loader, (type, file) -> new HostRules(type, file, isSubstituted));
    }

    /** The method as an engine runs it, or null if it stays on the host. */
    public @Nullable GuestMethod executed(@Nullable RuntimeMethod method) {
        if (method instanceof GuestMethod guest) {
            return guest.hasCode() && guest.owner().context == context ? guest : null;
        }
        JdkClass owner = method == null ? null : classes.classOf(method.owner().type());
        if (method == null || owner == null) {
            return null;
        }
        GuestMethod found = owner.declaredMethod(method.name(), method.descriptor());
        return found != null && owner.executes(found.info()) ? found : null;
    }

    /** A method of a class of the JDK, even one that stays on the host when it is called. */
    public @Nullable GuestMethod declared(Class<?> owner, String name, String descriptor) {
        JdkClass known = classes.classOf(owner);
        return known == null ? null : known.declaredMethod(name, descriptor);
    }

    /** What a call runs on a receiver that is no guest, or null if the host is to carry it out, or to refuse it. */
    public @Nullable GuestMethod select(RuntimeMethod resolved, Class<?> receiver) {
        JdkClass known = classes.classOf(receiver);
        if (known == null) {
            return null;
        }
        GuestMethod adapter = known.isAdapter() ? known.declaredMethod(resolved.name(), resolved.descriptor()) : null;
        return adapter != null
                ? adapter
                : executed(RuntimeClass.of(receiver).tables().select(resolved));
    }

    /** The call site of the {@code invokedynamic} at an offset of a method. */
    public static CallSite callSite(GuestClass caller, DynamicRef ref, MethodInfo method, int offset) {
        if (!(caller instanceof JdkClass)) {
            return caller.pool().dynamic().callSite(ref, method, offset);
        }
        String key = method + "@" + offset;
        CallSite known = SITES.get(key);
        if (known != null) {
            return known;
        }
        CallSite linked = caller.pool().dynamic().callSite(ref, method, offset);
        known = SITES.putIfAbsent(key, linked);
        return known != null ? known : linked;
    }

    /** Learns of a linked call site. Returns a static method that does the same as its target, if there is one. */
    public @Nullable GuestMethod adapt(GuestClass caller, DynamicRef ref, MethodHandle target) {
        if (ConcatAdapter.fits(ref)) {
            return ConcatAdapter.of(classes, ref);
        }
        // No name leads to a hidden class, so no adapter could call it.
        if (LambdaAdapter.fits(ref) && !caller.type().isHidden() && !needsHost(LambdaAdapter.target(caller, ref))) {
            return LambdaAdapter.of(classes, caller, ref, target);
        }
        return null;
    }

    /** An overridable method may yet be executed, whatever becomes of the one that a lambda names. */
    private boolean needsHost(@Nullable RuntimeMethod target) {
        return target == null
                || (target instanceof HostMethod host
                        && executed(host) == null
                        && (host.isStatic() || host.isConstructor() || host.isFinal() || host.isCallerSensitive()));
    }
}
