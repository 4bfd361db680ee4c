package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.LANG;
import static dev.unstack.regvm.unsafe.Internals.UNSAFE;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Array;
import java.security.ProtectionDomain;
import jdk.internal.reflect.Reflection;
import org.jspecify.annotations.Nullable;

/** Loads, defines, initialises and allocates classes, and keeps our data on them. */
public final class Classes {
    private static final long CLASS_DATA = ByOffset.offsetOf(Class.class, "classData");

    private Classes() {}

    /** An instance on which no constructor has run. */
    public static Object allocate(Class<?> type) throws InstantiationException {
        return UNSAFE.allocateInstance(type);
    }

    /** Here so that stack traces leave out the frames of the JDK that do it. */
    public static Object newArray(Class<?> element, int[] lengths) {
        return lengths.length == 1 ? Array.newInstance(element, lengths[0]) : Array.newInstance(element, lengths);
    }

    /** Loads a class without initialising it. */
    public static Class<?> load(String name, @Nullable ClassLoader loader) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    public static int classFileFlags(Class<?> type) {
        return Reflection.getClassAccessFlags(type);
    }

    public static void initialise(Class<?> type) {
        UNSAFE.ensureClassInitialized(type);
    }

    /** False while the initialiser runs, and for good once it has failed. */
    public static boolean isInitialised(Class<?> type) {
        return !UNSAFE.shouldBeInitialized(type);
    }

    /** Defines a class in any loader; a null loader is the bootstrap loader. */
    public static Class<?> define(
            @Nullable ClassLoader loader, String name, byte[] bytes, @Nullable ProtectionDomain domain) {
        return LANG.defineClass(loader, name, bytes, domain, null);
    }

    /** The one field of a class object that the JDK uses only for hidden classes. */
    public static @Nullable Object attachmentOf(Class<?> type) {
        return UNSAFE.getReference(type, CLASS_DATA);
    }

    public static void attach(Class<?> type, Object attachment) {
        UNSAFE.putReferenceVolatile(type, CLASS_DATA, attachment);
    }

    /** Makes a class give the name of another when it is asked for its own. */
    public static void rename(Class<?> type, Class<?> model) {
        Internals.write(Class.class, "name", type, model.getName());
    }

    /** A name for a class that we generate where every loader finds it. Each copy of Unstack has its own. */
    public static String nameInJavaLang(String purpose) {
        return "java/lang/Unstack" + purpose + Integer.toHexString(System.identityHashCode(Classes.class));
    }

    /** Defines generated code in the package of a lookup. Its frames stay out of stack traces. */
    public static Class<?> defineHidden(Lookup neighbour, byte[] bytes) {
        try {
            return neighbour.defineHiddenClass(bytes, true).lookupClass();
        } catch (IllegalAccessException e) {
            throw new LinkageError("a generated class is not in the package of " + neighbour, e);
        }
    }

    /** An instance of a class that we have generated without a constructor. */
    public static Object allocateGenerated(Class<?> type) {
        try {
            return allocate(type);
        } catch (InstantiationException e) {
            throw new LinkageError("a generated class is abstract", e);
        }
    }

    /** The same, with a value in one field. */
    public static Object instanceWith(Class<?> type, String field, Object value) {
        Object instance = allocateGenerated(type);
        Internals.write(type, field, instance, value);
        return instance;
    }
}
