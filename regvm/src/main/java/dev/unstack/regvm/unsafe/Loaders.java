package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.TRUSTED;
import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.read;
import static dev.unstack.regvm.unsafe.Internals.virtual;
import static dev.unstack.regvm.unsafe.Internals.write;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.security.SecureClassLoader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.loader.ClassLoaders;
import org.jspecify.annotations.Nullable;

/** Reads and changes what a class loader keeps to itself, without running any of its code. */
public final class Loaders {
    private static final JavaLangAccess LANG = Internals.LANG;

    private Loaders() {}

    /** Makes a new loader pass for the application class loader in messages, and see the JDK's services as it does. */
    public static void poseAsApplicationLoader(ClassLoader loader, ClassLoader real) {
        write(ClassLoader.class, "nameAndId", loader, "'app'");
        LANG.bindToLoader(ModuleLayer.boot(), loader);
        for (Map.Entry<?, ?> entry : LANG.createOrGetClassLoaderValueMap(real).entrySet()) {
            if (entry.getValue().getClass().getName().equals("jdk.internal.module.ServicesCatalog")) {
                valuesOf(loader).put(entry.getKey(), entry.getValue());
            }
        }
    }

    /** The map in which the JDK keeps what should live exactly as long as a loader. */
    @SuppressWarnings("unchecked") // the JDK gives it wildcards, and each key decides the type of its value
    private static <K, V> Map<K, V> valuesOf(ClassLoader loader) {
        return (Map<K, V>) LANG.createOrGetClassLoaderValueMap(loader);
    }

    /** The value of this type that is attached to a loader, if any. */
    public static <T> @Nullable T attachmentOf(ClassLoader loader, Class<T> type) {
        return Loaders.<Class<T>, T>valuesOf(loader).get(type);
    }

    /** Attaches a value to a loader unless it has one of that type, and returns the one that it then has. */
    public static <T> T attach(ClassLoader loader, Class<T> type, T value) {
        T earlier = Loaders.<Class<T>, T>valuesOf(loader).putIfAbsent(type, value);
        return earlier == null ? value : earlier;
    }

    /** How HotSpot names a loader in its messages. */
    public static String describe(@Nullable ClassLoader loader) {
        return loader == null ? "'bootstrap'" : String.valueOf(read(ClassLoader.class, "nameAndId", loader));
    }

    public static boolean isBuiltIn(ClassLoader loader) {
        return loader == ClassLoaders.appClassLoader() || loader == ClassLoaders.platformClassLoader();
    }

    public static ClassLoader builtInApplicationLoader() {
        return ClassLoaders.appClassLoader();
    }

    public static void setParent(ClassLoader loader, ClassLoader parent) {
        write(ClassLoader.class, "parent", loader, parent);
    }

    /**
     * Gives a loader the assertion status that it would otherwise take from the JVM's options, unless the program has
     * changed that already. It calls no method of the loader, which may be a guest whose constructor has yet to run.
     */
    public static void presetAssertions(
            ClassLoader loader,
            boolean byDefault,
            Map<@Nullable String, Boolean> packages,
            Map<String, Boolean> classes) {
        if (read(ClassLoader.class, "classAssertionStatus", loader) == null) {
            UNSAFE.putBoolean(loader, ByOffset.offsetOf(ClassLoader.class, "defaultAssertionStatus"), byDefault);
            write(ClassLoader.class, "packageAssertionStatus", loader, packages);
            write(ClassLoader.class, "classAssertionStatus", loader, classes);
        }
    }

    public static void setSystemClassLoader(ClassLoader loader) {
        write(ClassLoader.class, "scl", ClassLoader.class, loader);
    }

    /**
     * Tells a listener the class of each loader that is being constructed, without a patch: the constructor looks that
     * class up in the JDK's set of parallel-capable loaders. The listener runs under {@link #creationLock}.
     */
    public static void beforeEachNewLoader(Consumer<Class<?>> listener) {
        Object set = creationLock();
        var registered = (Map<?, ?>) Objects.requireNonNull(read(set.getClass(), "m", set));
        write(set.getClass(), "m", set, new Registry(registered, listener));
    }

    /** A lock that the constructor of every loader takes. */
    public static Object creationLock() {
        Class<?> registry = Objects.requireNonNull(loadedBy(null, "java/lang/ClassLoader$ParallelLoaders"));
        return Objects.requireNonNull(read(registry, "loaderTypes", registry));
    }

    /** Stands before the map behind that set, which may be the one of another copy of Unstack. */
    private static final class Registry extends WeakHashMap<Object, Boolean> {
        private final Map<?, ?> earlier;
        private final Consumer<Class<?>> listener;

        Registry(Map<?, ?> earlier, Consumer<Class<?>> listener) {
            this.earlier = earlier;
            this.listener = listener;
        }

        @Override
        public boolean containsKey(Object key) {
            // Registering a class looks up its superclass, and the JDK registers these two when it initialises them.
            if (key != ClassLoader.class && key != SecureClassLoader.class) {
                listener.accept((Class<?>) key);
            }
            return earlier.containsKey(key) || super.containsKey(key);
        }
    }

    /** The class that one of the host's loaders gives for an internal name, or null if it has none. */
    public static @Nullable Class<?> loadedBy(@Nullable ClassLoader loader, String name) {
        try {
            return Classes.load(name.replace('/', '.'), loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    public static boolean hasDefinedAny(ClassLoader loader) {
        return read(ClassLoader.class, "classes", loader) instanceof List<?> classes && !classes.isEmpty();
    }

    /** The classes that a loader has defined, hidden ones aside. */
    public static List<Class<?>> classesOf(ClassLoader loader) {
        var classes = (List<?>) read(ClassLoader.class, "classes", loader);
        if (classes == null) {
            return List.of();
        }
        synchronized (classes) {
            return List.of(classes.toArray(new Class<?>[0]));
        }
    }

    /** What {@code ClassLoader.registerAsParallelCapable} does for its caller. */
    public static boolean registerAsParallelCapable(Class<?> loaderClass) throws Throwable {
        Class<?> registry = Class.forName("java.lang.ClassLoader$ParallelLoaders");
        return (boolean) TRUSTED.findStatic(registry, "register", MethodType.methodType(boolean.class, Class.class))
                .invokeExact(loaderClass);
    }

    /** The class that a loader has already given for a binary name, or null. No code of the loader runs. */
    public static @Nullable Class<?> alreadyLoadedBy(ClassLoader loader, String name) {
        try {
            return (Class<?>) Searches.FIND_LOADED_CLASS.invokeExact(loader, name);
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** Most programs never need it. */
    private static final class Searches {
        static final MethodHandle FIND_LOADED_CLASS =
                virtual(ClassLoader.class, "findLoadedClass", Class.class, String.class);

        private Searches() {}
    }
}
