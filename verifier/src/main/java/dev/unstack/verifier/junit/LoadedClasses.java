package dev.unstack.verifier.junit;

import dev.unstack.translator.classfile.ClassSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The class files that the loader of one of the test's own classes can see. */
final class LoadedClasses implements ClassSource {
    private final ClassLoader loader;

    LoadedClasses(Class<?> type) {
        ClassLoader own = type.getClassLoader();
        if (own == null || own.equals(ClassLoader.getPlatformClassLoader())) {
            throw new IllegalArgumentException(type.getName() + " belongs to the JDK, which the engines do not run");
        }
        loader = own;
    }

    @Override
    public byte @Nullable [] read(String internalName) {
        try (InputStream in = loader.getResourceAsStream(internalName + ".class")) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
