package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.LANG;
import static dev.unstack.regvm.unsafe.Internals.TRUSTED;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** The JVM's two ways of defining a class, beneath all the checks of the JDK. */
public final class Definitions {
    private static final int HIDDEN_CLASS = 2;
    private static final MethodHandle DEFINE = find();

    private Definitions() {}

    private static MethodHandle find() {
        MethodType type = MethodType.methodType(
                Class.class,
                ClassLoader.class,
                String.class,
                byte[].class,
                int.class,
                int.class,
                ProtectionDomain.class,
                String.class);
        try {
            return TRUSTED.findStatic(ClassLoader.class, "defineClass1", type);
        } catch (ReflectiveOperationException e) {
            throw unsupportedJdk(e);
        }
    }

    /** Links the call below, which is too late once our own classes are defined through it. */
    public static void prepare() {
        try {
            inLoader(null, null, new byte[0], 0, -1, null, null);
        } catch (ArrayIndexOutOfBoundsException expected) {
            // The JVM was reached.
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    /** What {@code ClassLoader.defineClass} ends in. */
    public static Class<?> inLoader(
            @Nullable ClassLoader loader,
            @Nullable String name,
            byte @Nullable [] bytes,
            int offset,
            int length,
            @Nullable ProtectionDomain domain,
            @Nullable String source)
            throws Throwable {
        return (Class<?>) DEFINE.invokeExact(loader, name, bytes, offset, length, domain, source);
    }

    /** What the methods of a lookup on a class end in. */
    public static Class<?> beside(
            Class<?> neighbour,
            String name,
            byte[] bytes,
            @Nullable ProtectionDomain domain,
            boolean initialises,
            int flags,
            @Nullable Object data) {
        return LANG.defineClass(neighbour.getClassLoader(), neighbour, name, bytes, domain, initialises, flags, data);
    }

    public static boolean isHidden(int flags) {
        return (flags & HIDDEN_CLASS) != 0;
    }
}
