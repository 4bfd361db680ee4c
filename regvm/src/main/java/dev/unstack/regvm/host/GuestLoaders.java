package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.WeakIdentityMap;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/** The class loaders that a guest has made. */
public final class GuestLoaders {
    private final VirtualMachine vm;
    private final WeakIdentityMap<ClassLoader, Boolean> guestLoaders = new WeakIdentityMap<>();

    GuestLoaders(VirtualMachine vm) {
        this.vm = vm;
    }

    /** Takes on a class loader that the guest has just made. */
    void adopt(ClassLoader loader) {
        if (loader == vm.loader() || Loaders.isBuiltIn(loader)) {
            return;
        }
        synchronized (this) {
            if (!guestLoaders.add(loader, true)) {
                return;
            }
        }
        Shells.of(vm, loader).intercept();
        vm.options().launch().assertions().applyTo(loader);
        if (loader.getParent() == Loaders.builtInApplicationLoader()) {
            Loaders.setParent(loader, vm.loader());
        }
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
                        || vm.traces().isCompiled(type.getName());
                if (!isOurs && !type.isHidden() && !Proxy.isProxyClass(type)) {
                    escaped.add(type.getName());
                }
            }
        }
        escaped.sort(null);
        return escaped;
    }
}
