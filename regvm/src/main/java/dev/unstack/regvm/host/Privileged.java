package dev.unstack.regvm.host;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.Reflection;
import org.jspecify.annotations.Nullable;

/**
 * Every access that the JDK does not support, in one place. It needs no JVM flag: it makes a trusted {@link Lookup} the
 * way that serialisation makes objects, and with that exports four internal packages to this module alone. Guests
 * live in other modules and inherit nothing.
 *
 * <p>Access by offset checks neither null nor types. It is safe only for verified code.
 */
public final class Privileged {
    /** The internal name of the class whose methods reach memory, for generated code that calls it. */
    public static final String UNSAFE_CLASS = "jdk/internal/misc/Unsafe";

    private static final int TRUSTED_MODES = -1;
    private static final Lookup TRUSTED = exportInternals();
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();

    private static final long CLASS_DATA = offsetOf(Class.class, "classData");
    private static final long BACKTRACE = offsetOf(Throwable.class, "backtrace");
    private static final long STACK_TRACE = offsetOf(Throwable.class, "stackTrace");
    private static final long CAUSE = offsetOf(Throwable.class, "cause");

    private static final long INTS_BASE = firstElementOf("ARRAY_INT_BASE_OFFSET");
    private static final long LONGS_BASE = firstElementOf("ARRAY_LONG_BASE_OFFSET");
    private static final long REFERENCES_BASE = firstElementOf("ARRAY_OBJECT_BASE_OFFSET");
    private static final long REFERENCE_SIZE = Unsafe.ARRAY_OBJECT_INDEX_SCALE;

    private Privileged() {}

    /** Read by name, since the type of these constants has changed from int to long. */
    private static long firstElementOf(String constant) {
        try {
            return Unsafe.class.getField(constant).getLong(null);
        } catch (ReflectiveOperationException e) {
            throw unsupportedJdk(e);
        }
    }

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
                export.invokeExact(Object.class.getModule(), name, Privileged.class.getModule());
            }
            return trusted;
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    private static IllegalStateException unsupportedJdk(Throwable cause) {
        return new IllegalStateException("Unstack cannot reach the internals of JDK " + Runtime.version(), cause);
    }

    // Fields

    public static long offsetOf(Class<?> owner, String fieldName) {
        return UNSAFE.objectFieldOffset(owner, fieldName);
    }

    public static long offsetOf(Field field, boolean isStatic) {
        return isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
    }

    public static byte getByte(Object holder, long offset) {
        return UNSAFE.getByte(holder, offset);
    }

    public static short getShort(Object holder, long offset) {
        return UNSAFE.getShort(holder, offset);
    }

    public static int getInt(Object holder, long offset) {
        return UNSAFE.getInt(holder, offset);
    }

    public static long getLong(Object holder, long offset) {
        return UNSAFE.getLong(holder, offset);
    }

    public static @Nullable Object getReference(Object holder, long offset) {
        return UNSAFE.getReference(holder, offset);
    }

    public static void putByte(Object holder, long offset, byte value) {
        UNSAFE.putByte(holder, offset, value);
    }

    public static void putShort(Object holder, long offset, short value) {
        UNSAFE.putShort(holder, offset, value);
    }

    public static void putInt(Object holder, long offset, int value) {
        UNSAFE.putInt(holder, offset, value);
    }

    public static void putLong(Object holder, long offset, long value) {
        UNSAFE.putLong(holder, offset, value);
    }

    public static void putReference(Object holder, long offset, @Nullable Object value) {
        UNSAFE.putReference(holder, offset, value);
    }

    /** Costs no instruction, but HotSpot's compiler moves no load across it. */
    public static void compilerBarrier(Object holder, long offset) {
        UNSAFE.getLongOpaque(holder, offset);
    }

    public static void increment(Object holder, long offset) {
        UNSAFE.getAndAddLong(holder, offset, 1);
    }

    /** The length of an array of any type, which lies just before the elements of an int array. */
    public static int lengthOf(Object array) {
        return UNSAFE.getInt(array, INTS_BASE - Integer.BYTES);
    }

    public static long getElement(long[] array, long index) {
        return UNSAFE.getLong(array, LONGS_BASE + Long.BYTES * index);
    }

    public static void setElement(long[] array, long index, long value) {
        UNSAFE.putLong(array, LONGS_BASE + Long.BYTES * index, value);
    }

    public static @Nullable Object getElement(Object[] array, long index) {
        return UNSAFE.getReference(array, REFERENCES_BASE + REFERENCE_SIZE * index);
    }

    public static void setElement(Object[] array, long index, @Nullable Object value) {
        UNSAFE.putReference(array, REFERENCES_BASE + REFERENCE_SIZE * index, value);
    }

    private static @Nullable Object read(Class<?> owner, String fieldName, Object holder) {
        return UNSAFE.getReference(holder, offsetOf(owner, fieldName));
    }

    private static void write(Class<?> owner, String fieldName, Object holder, @Nullable Object value) {
        UNSAFE.putReferenceVolatile(holder, offsetOf(owner, fieldName), value);
    }

    // Classes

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

    public static boolean isCallerSensitive(Method method) {
        return read(Method.class, "annotations", method) != null && MemberNames.isCallerSensitive(method);
    }

    /** Asks HotSpot. To parse the annotation would be slow, and would use up the first names of proxy classes. */
    private static final class MemberNames {
        private static final int CALLER_SENSITIVE = 0x100000;
        private static final Constructor<?> OF_METHOD = ofMethod();
        static final long FLAGS = offsetOf(OF_METHOD.getDeclaringClass(), "flags");

        private MemberNames() {}

        private static Constructor<?> ofMethod() {
            try {
                return unchecked(Class.forName("java.lang.invoke.MemberName").getDeclaredConstructor(Method.class));
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        }

        static boolean isCallerSensitive(Method method) {
            try {
                return (UNSAFE.getInt(OF_METHOD.newInstance(method), FLAGS) & CALLER_SENSITIVE) != 0;
            } catch (InvocationTargetException e) {
                throw rethrow(e.getTargetException());
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        }
    }

    // Reflection

    /** Whether {@code setAccessible} has switched off the checks of a member. */
    public static boolean isUnchecked(AccessibleObject member) {
        return UNSAFE.getBoolean(member, Offsets.UNCHECKED);
    }

    /** Switches off the checks of a member, which must be a copy that no guest holds. */
    public static <M extends AccessibleObject> M unchecked(M member) {
        UNSAFE.putBoolean(member, Offsets.UNCHECKED, true);
        return member;
    }

    /** The check that reflection makes for a call from this class. */
    public static boolean mayAccess(Class<?> caller, Member member, @Nullable Object target) {
        Class<?> targetClass = target == null || Modifier.isStatic(member.getModifiers()) ? null : target.getClass();
        return Reflection.verifyMemberAccess(caller, member.getDeclaringClass(), targetClass, member.getModifiers());
    }

    @SuppressWarnings("unchecked") // the type that the field is declared with
    public static Set<StackWalker.Option> optionsOf(StackWalker walker) {
        return (Set<StackWalker.Option>) Objects.requireNonNull(read(StackWalker.class, "options", walker));
    }

    // Method handles

    /** As {@code invokeWithArguments}, which would show in stack traces. */
    public static @Nullable Object call(MethodHandle handle, @Nullable Object[] arguments) throws Throwable {
        return handle.asFixedArity()
                .asSpreader(Object[].class, arguments.length)
                .invoke(arguments);
    }

    /** A lookup that passes every access check. The runtime makes its own checks before it uses this. */
    public static Lookup trustedLookup() {
        return TRUSTED;
    }

    /** What {@link MethodHandles#lookup} returns to code of this class. */
    public static Lookup lookupOf(Class<?> type) {
        Lookup lookup = MethodHandles.lookup();
        write(Lookup.class, "lookupClass", lookup, type);
        return lookup;
    }

    /** A handle with other reference types than it has, and no casts. Its callers must be known to fit both. */
    public static MethodHandle retype(MethodHandle handle, MethodType type) {
        try {
            return (MethodHandle) Compiling.VIEW_AS_TYPE.invokeExact(handle, type, false);
        } catch (Throwable e) {
            throw rethrow(e);
        }
    }

    /** The class that a loader has already given for a binary name, or null. No code of the loader runs. */
    public static @Nullable Class<?> alreadyLoadedBy(ClassLoader loader, String name) {
        try {
            return (Class<?>) Compiling.FIND_LOADED_CLASS.invokeExact(loader, name);
        } catch (Throwable e) {
            throw rethrow(e);
        }
    }

    /** What only the JIT needs. */
    private static final class Compiling {
        static final MethodHandle VIEW_AS_TYPE =
                find(MethodHandle.class, "viewAsType", MethodHandle.class, MethodType.class, boolean.class);
        static final MethodHandle FIND_LOADED_CLASS =
                find(ClassLoader.class, "findLoadedClass", Class.class, String.class);

        private Compiling() {}

        private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
            try {
                return TRUSTED.findVirtual(owner, name, MethodType.methodType(result, parameters));
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        }
    }

    /** A handle that runs a constructor on an object that exists already, as {@code invokespecial} does. */
    public static MethodHandle constructorAsMethod(Class<?> owner, MethodType type) {
        int isMethod = 0x10000;
        int isConstructor = 0x20000;
        try {
            MethodHandle allocating = TRUSTED.findConstructor(owner, type).asFixedArity();
            Class<?> memberName = Class.forName("java.lang.invoke.MemberName");
            Class<?> directHandle = Class.forName("java.lang.invoke.DirectMethodHandle");
            Object member = TRUSTED.findVirtual(memberName, "clone", MethodType.methodType(memberName))
                    .invoke(read(allocating.getClass(), "initMethod", allocating));
            long flags = MemberNames.FLAGS;
            UNSAFE.putInt(member, flags, (UNSAFE.getInt(member, flags) & ~isConstructor) | isMethod);
            MethodType make = MethodType.methodType(directHandle, byte.class, Class.class, memberName, Class.class);
            return (MethodHandle) TRUSTED.findStatic(directHandle, "make", make)
                    .invoke((byte) MethodHandleInfo.REF_invokeSpecial, owner, member, owner);
        } catch (VirtualMachineError e) {
            throw e;
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    /** Resolves a method handle constant through the very method that HotSpot calls, and so with its errors. */
    public static MethodHandle methodHandleConstant(
            Class<?> caller, int kind, Class<?> owner, String name, Object type) {
        try {
            return (MethodHandle) Linking.HANDLE_CONSTANT.invokeExact(caller, kind, owner, name, type);
        } catch (Throwable e) {
            throw rethrow(e);
        }
    }

    /** Runs the bootstrap method of a call site, as HotSpot does. */
    public static CallSite callSite(
            MethodHandle bootstrap, String name, MethodType type, @Nullable Object[] arguments, Class<?> caller) {
        try {
            return (CallSite) Linking.CALL_SITE.invokeExact(bootstrap, name, type, packed(arguments), caller);
        } catch (Throwable e) {
            throw rethrow(e);
        }
    }

    /** Runs the bootstrap method of a dynamic constant, as HotSpot does. */
    public static @Nullable Object dynamicConstant(
            MethodHandle bootstrap, String name, Class<?> type, @Nullable Object[] arguments, Class<?> caller) {
        try {
            return (Object) Linking.CONSTANT.invokeExact(bootstrap, name, type, packed(arguments), caller);
        } catch (Throwable e) {
            throw rethrow(e);
        }
    }

    private static @Nullable Object packed(@Nullable Object[] arguments) {
        Object only = arguments.length == 1 ? arguments[0] : null;
        return arguments.length == 0 ? null : only != null && !only.getClass().isArray() ? only : arguments;
    }

    /** The JDK's side of linking, which a program without lambdas or string concatenation never needs. */
    private static final class Linking {
        static final MethodHandle HANDLE_CONSTANT = find(
                "MethodHandleNatives",
                "linkMethodHandleConstant",
                MethodHandle.class,
                Class.class,
                int.class,
                Class.class,
                String.class,
                Object.class);
        static final MethodHandle CALL_SITE = find(
                "CallSite",
                "makeSite",
                CallSite.class,
                MethodHandle.class,
                String.class,
                MethodType.class,
                Object.class,
                Class.class);
        static final MethodHandle CONSTANT = find(
                "ConstantBootstraps",
                "makeConstant",
                Object.class,
                MethodHandle.class,
                String.class,
                Class.class,
                Object.class,
                Class.class);

        private Linking() {}

        private static MethodHandle find(String owner, String name, Class<?> result, Class<?>... parameters) {
            try {
                Class<?> type = Class.forName("java.lang.invoke." + owner);
                return TRUSTED.findStatic(type, name, MethodType.methodType(result, parameters));
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        }
    }

    // Class loaders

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
        return Privileged.<Class<T>, T>valuesOf(loader).get(type);
    }

    /** Attaches a value to a loader unless it has one of that type, and returns the one that it then has. */
    public static <T> T attach(ClassLoader loader, Class<T> type, T value) {
        T earlier = Privileged.<Class<T>, T>valuesOf(loader).putIfAbsent(type, value);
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

    /** Calls no method of the loader, which may be a guest whose constructor has yet to run. */
    public static void enableAssertions(ClassLoader loader) {
        write(ClassLoader.class, "classAssertionStatus", loader, new HashMap<String, Boolean>());
        write(ClassLoader.class, "packageAssertionStatus", loader, new HashMap<String, Boolean>());
        UNSAFE.putBoolean(loader, offsetOf(ClassLoader.class, "defaultAssertionStatus"), true);
    }

    public static void setSystemClassLoader(ClassLoader loader) {
        write(ClassLoader.class, "scl", ClassLoader.class, loader);
    }

    /** Replaces the search path of a new loader with a copy, which is an instance of the given subclass. */
    static <T> T replaceSearchPath(URLClassLoader loader, Class<T> subclass) {
        Object original = Objects.requireNonNull(read(URLClassLoader.class, "ucp", loader));
        try {
            T copy = subclass.cast(allocate(subclass));
            for (Field field : original.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    unchecked(field).set(copy, field.get(original));
                }
            }
            write(URLClassLoader.class, "ucp", loader, copy);
            return copy;
        } catch (ReflectiveOperationException e) {
            throw unsupportedJdk(e);
        }
    }

    /** The class that one of the host's loaders gives for an internal name, or null if it has none. */
    public static @Nullable Class<?> loadedBy(@Nullable ClassLoader loader, String name) {
        try {
            return load(name.replace('/', '.'), loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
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

    // Threads

    /** The stack size that a thread was made with, or zero for the default. */
    public static long stackSizeOf(Thread thread) {
        Object holder = stackSizeHolder(thread);
        return holder == null ? 0 : UNSAFE.getLong(holder, stackSizeOffset(holder));
    }

    public static void setStackSize(Thread unstarted, long bytes) {
        Object holder = stackSizeHolder(unstarted);
        if (holder != null) {
            UNSAFE.putLong(holder, stackSizeOffset(holder), bytes);
        }
    }

    private static long stackSizeOffset(Object holder) {
        return offsetOf(holder instanceof Thread ? Thread.class : holder.getClass(), "stackSize");
    }

    private static @Nullable Object stackSizeHolder(Thread thread) {
        return Runtime.version().feature() < 19 ? thread : read(Thread.class, "holder", thread);
    }

    /**
     * Gives the running thread the number of the one that launched it, and takes that one out of its thread group. The
     * running thread must have started: from JDK 24 the host knows a monitor's owner by its number at the start.
     */
    public static void takePlaceOf(Thread launcher) {
        Thread current = Thread.currentThread();
        long offset = offsetOf(Thread.class, "tid");
        UNSAFE.putLong(launcher, offset, UNSAFE.getAndSetLong(current, offset, UNSAFE.getLong(launcher, offset)));
        launcher.setName("DestroyJavaVM");
        ThreadGroup group = launcher.getThreadGroup();
        if (stackSizeHolder(launcher) instanceof Thread) {
            try {
                unchecked(ThreadGroup.class.getDeclaredMethod("remove", Thread.class))
                        .invoke(group, launcher);
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        } else if (group.getParent() != null) {
            Object holder = Objects.requireNonNull(stackSizeHolder(launcher));
            write(holder.getClass(), "group", holder, group.getParent());
        }
    }

    /** Runs an action as the process ends, after every hook of {@link Runtime#addShutdownHook} has finished. */
    public static void afterShutdownHooks(Runnable action) {
        int lastSlot = 9;
        LANG.registerShutdownHook(lastSlot, false, action);
    }

    // Exceptions

    /** Whether an exception still has the stack trace that the host recorded for it. */
    public static boolean hasHostTrace(Throwable exception) {
        return UNSAFE.getReference(exception, BACKTRACE) != null;
    }

    /** The stack trace of an exception, whatever its class has made of {@code getStackTrace}. */
    public static StackTraceElement[] traceOf(Throwable exception) {
        var plain = new Throwable(null, null, false, true) {
            private static final long serialVersionUID = 1;

            @Override
            public synchronized Throwable fillInStackTrace() {
                return this;
            }
        };
        UNSAFE.putReference(plain, BACKTRACE, UNSAFE.getReference(exception, BACKTRACE));
        UNSAFE.putReference(plain, STACK_TRACE, UNSAFE.getReference(exception, STACK_TRACE));
        UNSAFE.putInt(plain, Offsets.TRACE_DEPTH, UNSAFE.getInt(exception, Offsets.TRACE_DEPTH));
        return plain.getStackTrace();
    }

    /** Replaces the host's record, even on the exceptions that the host makes with a trace that cannot be set. */
    public static void replaceTrace(Throwable exception, StackTraceElement[] trace) {
        UNSAFE.putReference(exception, STACK_TRACE, trace);
        UNSAFE.putReference(exception, BACKTRACE, null);
    }

    /** The cause of an exception, whatever its class has made of {@code getCause}. */
    public static @Nullable Throwable causeOf(Throwable exception) {
        Object cause = UNSAFE.getReference(exception, CAUSE);
        return cause == exception ? null : (Throwable) cause;
    }

    public static void setMessage(Throwable exception, String message) {
        write(Throwable.class, "detailMessage", exception, message);
    }

    /** Fixes the helpful message, which the host would otherwise work out later from its own record. */
    public static void setHelpfulMessage(NullPointerException exception, @Nullable String message) {
        int computed = 2;
        UNSAFE.putReference(exception, Offsets.HELPFUL_MESSAGE, message);
        UNSAFE.putInt(exception, Offsets.HELPFUL_MESSAGE_STATE, computed);
    }

    /** Leaves the loader's name out of the text of a frame, as the JDK does for its own loaders. */
    public static void omitLoaderName(StackTraceElement frame) {
        UNSAFE.getAndBitwiseOrByte(frame, Offsets.FRAME_FORMAT, (byte) 1);
    }

    /** Throws any exception, checked or not, as bytecode may. */
    public static Error rethrow(Throwable exception) {
        UNSAFE.throwException(exception);
        return new AssertionError("not reached");
    }

    /** Offsets that are not needed until a program throws or reflects. */
    private static final class Offsets {
        static final long UNCHECKED = offsetOf(AccessibleObject.class, "override");
        static final long TRACE_DEPTH = offsetOf(Throwable.class, "depth");
        static final long HELPFUL_MESSAGE = offsetOf(NullPointerException.class, "extendedMessage");
        static final long HELPFUL_MESSAGE_STATE = offsetOf(NullPointerException.class, "extendedMessageState");
        static final long FRAME_FORMAT = offsetOf(StackTraceElement.class, "format");

        private Offsets() {}
    }
}
