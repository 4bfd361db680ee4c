package dev.unstack.regvm.launch;

import dev.unstack.translator.classfile.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.net.URL;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of one module of the program. It is opened when the first is asked for. */
public final class GuestModule {
    private final ModuleReference reference;
    private @Nullable ModuleReader reader;

    GuestModule(ModuleReference reference) {
        this.reference = reference;
    }

    String name() {
        return reference.descriptor().name();
    }

    Set<String> packages() {
        return reference.descriptor().packages();
    }

    /** Whether a package is open to all modules. */
    boolean opens(String packageName) {
        ModuleDescriptor descriptor = reference.descriptor();
        return descriptor.isOpen()
                || descriptor.isAutomatic()
                || descriptor.opens().stream()
                        .anyMatch(
                                opens -> !opens.isQualified() && opens.source().equals(packageName));
    }

    public URL location() throws IOException {
        return reference.location().orElseThrow().toURL();
    }

    public @Nullable URL find(String name) throws IOException {
        URI found = reader().find(name).orElse(null);
        return found == null ? null : found.toURL();
    }

    /** The class file of an internal name, or null. */
    public byte @Nullable [] readClass(String name) throws IOException {
        try (InputStream in = reader().open(name + ".class").orElse(null)) {
            return in == null ? null : ClassPath.readClassBytes(in, name() + "/" + name + ".class");
        }
    }

    private synchronized ModuleReader reader() throws IOException {
        if (reader == null) {
            reader = reference.open();
        }
        return reader;
    }

    synchronized void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
