package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MalformedClassException;
import org.jspecify.annotations.Nullable;

/** Puts shells into one class loader, in place of the classes that it is to define. It lives as long as the loader. */
final class Shells {
    private static final ThreadLocal<byte[]> IN_HAND = new ThreadLocal<>();

    final VirtualMachine vm;
    private final Namespace namespace;
    private final ClassLoader loader;
    private final ShellCasts casts;
    private volatile boolean knowsGate;

    private Shells(VirtualMachine vm, ClassLoader loader) {
        this.vm = vm;
        this.namespace = Namespace.of(vm, loader);
        this.knowsGate = loader instanceof ApplicationLoader;
        this.loader = loader;
        this.casts = new ShellCasts(namespace, loader);
    }

    static Shells of(VirtualMachine vm, ClassLoader loader) {
        Shells known = Loaders.attachmentOf(loader, Shells.class);
        return known != null ? known : Loaders.attach(loader, Shells.class, new Shells(vm, loader));
    }

    static ClassFile parse(byte[] bytes, @Nullable String name) {
        try {
            return ClassFile.parse(bytes, name);
        } catch (MalformedClassException e) {
            throw e.toError();
        }
    }

    GuestClass define(ClassFile file, Namespace.Definer definer) {
        ClassDefinitions.watchFor(file);
        if (!knowsGate) {
            // The JVM locks a loader to ask it for a class. Now, unlike at a shell's first call, it would lock it
            // anyway.
            knowsGate = Loaders.loadedBy(loader, Gate.NAME) != null;
        }
        byte[] shell = ShellWriter.write(file, casts);
        IN_HAND.set(shell);
        try {
            return namespace.define(file, shell, definer);
        } finally {
            IN_HAND.remove();
        }
    }

    /** Whether these bytes are a shell already, which the application loader is passing to the JDK. */
    boolean isDefining(byte[] bytes) {
        return IN_HAND.get() == bytes;
    }
}
