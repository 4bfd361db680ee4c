package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.CallStacks;
import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.execute.Invoker;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.JdkClasses;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells a hook on whose behalf the JDK is working. Hooks run on every thread of the process, and for our code too. */
final class Callers {
    private static final StackWalker WALKER =
            StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));

    private static final AtomicReference<@Nullable VirtualMachine> OWNER = new AtomicReference<>();

    private Callers() {}

    static void setOwnerOfProcess(VirtualMachine vm) {
        OWNER.set(vm);
    }

    static @Nullable VirtualMachine ownerOfProcess() {
        return OWNER.get();
    }

    /** A quick test. A thread of a pool may have run nothing but compiled code, which uses no call stack of ours. */
    static boolean mayRunGuestCode() {
        CallStack latest = CallStacks.latest();
        return OWNER.get() != null || (latest != null && latest.entries() > 0) || nearestGuest() != null;
    }

    /** The VM whose guest code has called into the JDK, or null if some other code has. */
    static @Nullable VirtualMachine nearestGuest() {
        return guestUnder(Callers::isOfJdk);
    }

    /** The VM whose guest code has called the hooked method itself, be it through a handle or by reflection. */
    static @Nullable VirtualMachine directGuest() {
        VirtualMachine vm = guestUnder(Callers::isPassedThrough);
        CallStack stack = vm == null || vm.jdk() == null ? null : vm.stacks().current();
        boolean isForJdk = stack != null
                && stack.top.depth > 0
                && stack.top.method().owner() instanceof JdkClass jdk
                && !isPassedThrough(jdk.type());
        return isForJdk ? null : vm;
    }

    /** Whether an engine has called the hooked method itself, be it for the program or for the JDK. */
    static boolean isCalledByEngine() {
        return guestUnder(Callers::isPassedThrough) != null;
    }

    private static boolean isPassedThrough(Class<?> type) {
        return (isOfJdk(type)
                && (type.getPackageName().startsWith("java.lang")
                        || type.getPackageName().equals("jdk.internal.reflect")));
    }

    private static @Nullable VirtualMachine guestUnder(Predicate<Class<?>> passedOver) {
        Class<?> caller = callerUnder(passedOver);
        if (caller == null) {
            return null;
        } else if (isCallOut(caller)) {
            CallStack latest = CallStacks.latest();
            return latest == null ? null : (VirtualMachine) latest.vm();
        }
        ClassLoader loader = caller.getClassLoader();
        Shells shells = loader == null ? null : Loaders.attachmentOf(loader, Shells.class);
        return shells == null ? null : shells.vm;
    }

    /** Whether the JDK has been called by the runtime for its own ends, as when it links. */
    static boolean isRuntime() {
        Class<?> caller = callerUnder(Callers::isOfJdk);
        return caller != null && isOurs(caller) && !isCallOut(caller);
    }

    private static @Nullable Class<?> callerUnder(Predicate<Class<?>> passedOver) {
        return WALKER.walk(frames -> frames.<Class<?>>map(StackFrame::getDeclaringClass)
                        .dropWhile(Callers::isOurs)
                        .dropWhile(passedOver)
                        .findFirst())
                .orElse(null);
    }

    /** Whether a class is one through which guest code calls the host. */
    private static boolean isCallOut(Class<?> type) {
        return Invoker.class.isAssignableFrom(type)
                || (type.isHidden() && type.getName().startsWith(DirectCalls.class.getName()));
    }

    static boolean isOurs(Class<?> type) {
        return type.getClassLoader() == Callers.class.getClassLoader() && StackView.isOfProduct(type.getName());
    }

    private static boolean isOfJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || type.getName().startsWith("jdk.internal.reflect.")
                || (Loaders.isBuiltIn(loader)
                        && JdkClasses.ownsPackageOf(type.getName().replace('.', '/')));
    }
}
