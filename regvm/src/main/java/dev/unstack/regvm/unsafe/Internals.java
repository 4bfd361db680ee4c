package dev.unstack.regvm.unsafe;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.List;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The way in, which needs no JVM flag: it makes a trusted {@link Lookup} the way that serialisation makes objects, and
 * with that exports four internal packages to this module alone. Guests live in other modules and inherit nothing.
 * A class must use one of these fields before it uses anything of those packages.
 */
final class Internals {
    private static final int TRUSTED_MODES = -1;

    static final Lookup TRUSTED = exportInternals();
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();

    private Internals() {}

    private static Lookup exportInternals() {
        try {
            // Named by reflection, since javac warns of the name and the warning cannot be suppressed.
            Class<?> factoryClass = Class.forName("sun.reflect.ReflectionFactory");
            Object factory = factoryClass.getMethod("getReflectionFactory").invoke(null);
            Constructor<?> hidden = Lookup.class.getDeclaredConstructor(Class.class, Class.class, int.class);
            var callable = (Constructor<?>) factoryClass
                    .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(factory, Lookup.class, hidden);
            var trusted = (Lookup) callable.newInstance(Object.class, null, TRUSTED_MODES);
            MethodHandle export = trusted.findVirtual(
                    Module.class, "implAddExports", MethodType.methodType(void.class, String.class, Module.class));
            for (String name : List.of(
                    "jdk.internal.misc", "jdk.internal.access", "jdk.internal.reflect", "jdk.internal.loader")) {
                export.invokeExact(Object.class.getModule(), name, Internals.class.getModule());
            }
            return trusted;
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    static IllegalStateException unsupportedJdk(Throwable cause) {
        return new IllegalStateException("Unstack cannot reach the internals of JDK " + Runtime.version(), cause);
    }

    static @Nullable Object read(Class<?> owner, String fieldName, Object holder) {
        return UNSAFE.getReference(holder, UNSAFE.objectFieldOffset(owner, fieldName));
    }

    static void write(Class<?> owner, String fieldName, Object holder, @Nullable Object value) {
        UNSAFE.putReferenceVolatile(holder, UNSAFE.objectFieldOffset(owner, fieldName), value);
    }

    static MethodHandle virtual(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return TRUSTED.findVirtual(owner, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw unsupportedJdk(e);
        }
    }
}
