package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.GuestProcess;
import dev.unstack.regvm.execute.OwnProcess;
import dev.unstack.regvm.execute.SharedProcess;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Installs our hooks in the JDK, once for the process. That takes longer than a short program runs, so it waits until
 * a program links to a method that is not <em>quiet</em>. A quiet method reads no stack, starts no thread that could
 * outlive it and leads to no method by name; at most it throws to its caller.
 */
final class JdkHooks {
    private static final Set<String> QUIET_PACKAGES = Set.of(
            "java.io",
            "java.lang",
            "java.lang.ref",
            "java.lang.runtime",
            "java.math",
            "java.nio",
            "java.nio.charset",
            "java.text",
            "java.util",
            "java.util.function",
            "java.util.regex",
            "java.util.stream");

    /** What is not quiet in those packages. Their exceptions and class loaders are not, either. */
    private static final Set<String> LOUD = Set.of(
            "java.io.ObjectInput",
            "java.io.ObjectInputStream",
            "java.io.ObjectOutput",
            "java.io.ObjectOutputStream",
            "java.lang.Class.newInstance",
            "java.lang.ModuleLayer",
            "java.lang.Runtime.halt",
            "java.lang.SecurityManager",
            "java.lang.StackWalker",
            "java.lang.System$LoggerFinder",
            "java.lang.System.getLogger",
            "java.lang.Thread",
            "java.lang.Thread$Builder",
            "java.lang.ref.Cleaner",
            "java.util.ResourceBundle",
            "java.util.ServiceLoader",
            "java.util.Timer");

    private static final Set<String> LOUD_IF_SHARED = Set.of(
            "java.lang.IO",
            "java.lang.Runtime",
            "java.lang.System.exit",
            "java.lang.System.setErr",
            "java.lang.System.setIn",
            "java.lang.System.setOut");

    private static final Set<String> BOOTSTRAPS =
            Set.of("java.lang.invoke.LambdaMetafactory", "java.lang.invoke.StringConcatFactory");

    /** Enough frames for installing. An overflow in the midst of that would leave classes unusable for good. */
    private static final int ROOM = 4000;

    /**
     * Patching makes HotSpot drop what it has compiled, or is compiling. A program of this many classes is likely to
     * need the hooks, and loses less by getting them before the dispatch loop is hot.
     */
    private static final int MANY_CLASSES = 12;

    private static final AtomicBoolean HAS_COMMON = new AtomicBoolean();
    private static final AtomicBoolean HAS_SHARED = new AtomicBoolean();
    private static final AtomicBoolean HAS_SECURITY = new AtomicBoolean();

    private static final AtomicBoolean HAS_THREADS = new AtomicBoolean();

    private JdkHooks() {}

    /** A method that an engine has begun to execute would never meet a hook that came later. */
    static void beforeExecutingJdk(GuestProcess process) {
        install(process);
        synchronized (HAS_THREADS) {
            if (!HAS_THREADS.getAndSet(true)) {
                Patches.install(JdkThreads.patches());
            }
        }
    }

    static void beforeUseOf(Class<?> owner, String name, GuestProcess process, int classesLoaded) {
        if (!isQuiet(owner, name, process instanceof SharedProcess) || classesLoaded >= MANY_CLASSES) {
            install(process);
        }
        if (owner == System.class && name.equals("setSecurityManager") && !HAS_SECURITY.getAndSet(true)) {
            Patches.install(SecurityHooks.patches());
        }
    }

    private static boolean isQuiet(Class<?> owner, String name, boolean isShared) {
        String type = owner.getName();
        String method = type + "." + name;
        if (Throwable.class.isAssignableFrom(owner)) {
            return name.equals("getMessage") || name.equals("toString");
        } else if (LOUD.contains(type) || LOUD.contains(method) || ClassLoader.class.isAssignableFrom(owner)) {
            return method.equals("java.lang.Thread.sleep") || method.equals("java.lang.Thread.onSpinWait");
        } else if (isShared && (LOUD_IF_SHARED.contains(type) || LOUD_IF_SHARED.contains(method))) {
            return false;
        }
        return QUIET_PACKAGES.contains(owner.getPackageName()) || BOOTSTRAPS.contains(type);
    }

    private static void install(GuestProcess process) {
        boolean isShared = process instanceof SharedProcess;
        if ((isShared ? HAS_SHARED : HAS_COMMON).get()) {
            return;
        }
        descend(ROOM);
        synchronized (HAS_COMMON) {
            List<Patch> patches = new ArrayList<>();
            if (!HAS_COMMON.get()) {
                addCommon(patches);
                if (process instanceof OwnProcess own) {
                    patches.addAll(ProcessHooks.ofOwnProcess(own));
                }
            }
            if (isShared && !HAS_SHARED.get()) {
                patches.addAll(ProcessHooks.ofSharedProcesses());
            }
            if (!patches.isEmpty()) {
                Patches.install(patches);
            }
            HAS_COMMON.set(true);
            HAS_SHARED.compareAndSet(false, isShared);
        }
    }

    private static void addCommon(List<Patch> patches) {
        // These hooks run while classes load and call sites link, so they must have nothing left to load or link.
        StackTraces.filledIn(new Throwable());
        Nestmates.represented(Object.class);
        Callers.directGuest();
        Callers.nearestGuest();

        patches.addAll(StackTraces.patches());
        patches.addAll(StackWalks.patches());
        patches.addAll(ThreadHooks.patches());
        patches.addAll(Nestmates.patches());
        patches.add(Patch.after("java.lang.ClassLoader", "<init>(Ljava/lang/Void;", JdkHooks::loaderMade));
    }

    private static void loaderMade(Invocation call) {
        if (call.receiver() instanceof ClassLoader loader && GuestLoaders.mayBeGuests(loader.getClass())) {
            VirtualMachine vm = Callers.nearestGuest();
            if (vm != null) {
                vm.loaders().adopt(loader);
            }
        }
    }

    private static int descend(int frames) {
        return frames == 0 ? 0 : 1 + descend(frames - 1);
    }
}
