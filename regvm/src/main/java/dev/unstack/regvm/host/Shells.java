package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MalformedClassException;
import java.net.URLClassLoader;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Puts shells into one class loader, in place of the classes that it is to define. It lives as long as the loader. */
final class Shells {
    private final Namespace namespace;
    private final ClassLoader loader;
    private final ShellCasts casts;
    private final AtomicLong serialNumbers = new AtomicLong();

    private Shells(Namespace namespace, ClassLoader loader) {
        this.namespace = namespace;
        this.loader = loader;
        this.casts = new ShellCasts(namespace, loader);
    }

    static Shells of(VirtualMachine vm, ClassLoader loader) {
        Shells known = Loaders.attachmentOf(loader, Shells.class);
        return known != null
                ? known
                : Loaders.attach(loader, Shells.class, new Shells(Namespace.of(vm, loader), loader));
    }

    static ClassFile parse(byte[] bytes, @Nullable String name) {
        try {
            return ClassFile.parse(bytes, name);
        } catch (MalformedClassException e) {
            throw e.toError();
        }
    }

    GuestClass define(ClassFile file, Namespace.Definer definer) {
        return namespace.define(file, ShellWriter.write(file, casts), definer);
    }

    /** The shell of a class that the JDK's own code is about to define. */
    byte[] offer(ClassFile file) {
        namespace.expect(file);
        return ShellWriter.write(file, casts);
    }

    /** Comes between a guest's new loader and the classes that it would define without any call of the guest's. */
    void intercept() {
        if (loader instanceof URLClassLoader urlLoader) {
            ShellClassPath.install(urlLoader, this);
        }
    }

    long newSerialNumber() {
        return serialNumbers.incrementAndGet();
    }
}
