package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.WeakIdentityMap;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.regvm.unsafe.Threads;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The class loaders that a guest has made, or that the JDK has made for it. */
public final class GuestLoaders {
    private static final ClassLoader OURS = GuestLoaders.class.getClassLoader();

    private final VirtualMachine vm;
    private final WeakIdentityMap<ClassLoader, Boolean> guestLoaders = new WeakIdentityMap<>();

    GuestLoaders(VirtualMachine vm) {
        this.vm = vm;
        ClassDefinitions.watchForLoaders();
    }

    /** Whether a class of loaders is of use to programs. The others hold only the JDK's own code, or none. */
    static boolean mayBeGuests(Class<?> type) {
        String name = type.getName();
        return !ApplicationLoader.class.isAssignableFrom(type)
                && type != ProgramFiles.Resources.class
                && !name.equals("jdk.internal.reflect.DelegatingClassLoader")
                && !name.equals("sun.reflect.misc.MethodUtil");
    }

    /**
     * The shells of a loader, or null if it is the host's. A loader that nobody has reported is taken on at its first
     * use, by the VM that is over it or that the thread works for.
     */
    static @Nullable Shells shellsOf(@Nullable ClassLoader loader) {
        if (loader == OURS || loader == null || Loaders.isBuiltIn(loader)) {
            return null;
        }
        Shells known = Loaders.attachmentOf(loader, Shells.class);
        if (known != null || Loaders.hasDefinedAny(loader) || !mayBeGuests(loader.getClass())) {
            return known;
        }
        for (ClassLoader clue : Arrays.asList(
                loader, Threads.contextLoaderOf(Thread.currentThread()), ClassLoader.getSystemClassLoader())) {
            for (ClassLoader above = clue; above != null; above = above.getParent()) {
                Shells shells = Loaders.attachmentOf(above, Shells.class);
                if (shells != null) {
                    return shells.vm.loaders().adopt(loader) ? Shells.of(shells.vm, loader) : null;
                }
            }
        }
        return null;
    }

    /** Whether a loader holds {@code jrt-fs.jar}, the part of the JDK that reads a JDK's modules from outside. */
    public static boolean holdsJdkCode(@Nullable ClassLoader loader) {
        return loader != null
                && loader.getClass().getName().equals("jdk.internal.jrtfs.JrtFileSystemProvider$JrtFsLoader");
    }

    /** Takes on a class loader that the guest has just made, and says whether its classes run on the engines. */
    boolean adopt(ClassLoader loader) {
        if (Loaders.isBuiltIn(loader) || (holdsJdkCode(loader) && vm.jdk() == null)) {
            return false;
        } else if (loader == vm.loader()) {
            return true;
        }
        synchronized (this) {
            if (!guestLoaders.add(loader, true)) {
                return true;
            }
        }
        vm.options().launch().assertions().applyTo(loader);
        if (loader.getParent() == Loaders.builtInApplicationLoader()) {
            Loaders.setParent(loader, vm.systemLoader());
        }
        Shells.of(vm, loader);
        return true;
    }

    /** The names of the classes that got into the guest's loaders with their own code, and so ran on the host. */
    public List<String> escapedClasses() {
        List<ClassLoader> loaders;
        synchronized (this) {
            loaders = guestLoaders.keys();
        }
        loaders.add(vm.loader());
        List<String> escaped = new ArrayList<>();
        for (ClassLoader loader : loaders) {
            for (Class<?> type : Loaders.classesOf(loader)) {
                boolean isOurs = Namespace.guestOf(type) != null
                        || Classes.attachmentOf(type) != null
                        || CompiledLines.of(type.getName()) != null;
                if (!isOurs && !type.isHidden() && !Proxy.isProxyClass(type)) {
                    escaped.add(type.getName());
                }
            }
        }
        escaped.sort(null);
        return escaped;
    }
}
