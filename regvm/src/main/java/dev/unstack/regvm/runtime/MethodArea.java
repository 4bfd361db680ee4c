package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.Namespace;
import dev.unstack.regvm.host.Privileged;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/** The guest classes of one VM, in all its class loaders. A class that a guest lets go of can still be unloaded. */
public final class MethodArea {
    private final VirtualMachine vm;
    private final List<WeakReference<GuestClass>> classes = new ArrayList<>();
    private final WeakIdentityMap<ClassLoader, Boolean> guestLoaders = new WeakIdentityMap<>();

    /** Counted code stays, whatever becomes of its class, so that no count is lost. */
    private final List<Code> countedCode = new ArrayList<>();

    MethodArea(VirtualMachine vm) {
        this.vm = vm;
    }

    public void add(GuestClass loaded) {
        synchronized (this) {
            classes.add(new WeakReference<>(loaded));
        }
        log("load", loaded);
        vm.engine().classLoaded(loaded);
    }

    /** Takes on a class loader that the guest has just made. */
    public void adopt(ClassLoader loader) {
        if (loader == vm.loader() || Privileged.isBuiltIn(loader)) {
            return;
        }
        synchronized (this) {
            if (!guestLoaders.add(loader, true)) {
                return;
            }
        }
        Namespace.of(vm, loader).intercept();
        if (vm.options().enablesAssertions()) {
            Privileged.enableAssertions(loader);
        }
        if (loader.getParent() == Privileged.builtInApplicationLoader()) {
            Privileged.setParent(loader, vm.loader());
        }
    }

    synchronized void prepared(Code code) {
        if (vm.options().counts()) {
            countedCode.add(code);
        }
    }

    void log(String stage, GuestClass guest) {
        PrintStream log = vm.options().classLog();
        if (log != null) {
            log.println("[" + stage + "] " + guest.type().getName());
        }
    }

    /** The guest classes, in the order in which they were loaded. */
    public synchronized List<GuestClass> classes() {
        List<GuestClass> alive = new ArrayList<>();
        for (WeakReference<GuestClass> reference : classes) {
            GuestClass guest = reference.get();
            if (guest != null) {
                alive.add(guest);
            }
        }
        return alive;
    }

    synchronized List<Code> preparedCode() {
        if (vm.options().counts()) {
            return List.copyOf(countedCode);
        }
        List<Code> prepared = new ArrayList<>();
        for (GuestClass guest : classes()) {
            for (GuestMethod method : guest.methods()) {
                Operation entry = method.entry;
                if (entry != null && entry != Operation.IN_HOST) {
                    prepared.add(entry.code);
                }
            }
        }
        return prepared;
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
            for (Class<?> type : Privileged.classesOf(loader)) {
                boolean isOurs = Namespace.guestOf(type) != null
                        || Privileged.attachmentOf(type) != null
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
