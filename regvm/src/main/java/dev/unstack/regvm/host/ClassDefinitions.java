package dev.unstack.regvm.host;

import dev.unstack.regvm.runtime.GuestClass;
import dev.unstack.regvm.runtime.HostMethod;
import dev.unstack.translator.classfile.ClassFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.Arrays;
import java.util.Objects;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Stands between a guest and each way of defining a class at run time, and hands the host a shell instead. */
public final class ClassDefinitions {
    private ClassDefinitions() {}

    /** The class to allocate for a guest's {@code new}. A plain {@code URLClassLoader} would let its classes escape. */
    public static Class<?> classToAllocate(Class<?> named) {
        return named == URLClassLoader.class ? GuestUrlLoader.class : named;
    }

    static MethodHandle substitute(HostCall call, HostMethod method) {
        GuestClass caller = call.caller();
        MethodHandle original = call.original();
        if (method.name().equals("findClass")) {
            return Handles.find(ClassDefinitions.class, "findClass").bindTo(caller);
        }
        String name = method.name().equals("newInstance")
                ? "newUrlLoader"
                : method.owner().type() == Lookup.class ? "defineThroughLookup" : "defineInLoader";
        MethodType type = original.type();
        return MethodHandles.insertArguments(
                        Handles.find(ClassDefinitions.class, name), 0, caller, original.asFixedArity())
                .asCollector(Object[].class, type.parameterCount())
                .asType(type);
    }

    /** The host never verifies guest code, so a class that {@code forName} is to initialise is linked by us first. */
    static @Nullable MethodHandle forName(HostCall call, HostMethod method) {
        if (method.type().parameterType(0) == Module.class) {
            return null;
        }
        MethodHandle forName = Handles.find(ClassDefinitions.class, "loadAndInitialise");
        return method.type().parameterCount() == 1
                ? MethodHandles.insertArguments(
                        forName, 1, true, call.caller().type().getClassLoader())
                : forName;
    }

    static Class<?> loadAndInitialise(String name, boolean initialises, @Nullable ClassLoader loader)
            throws ClassNotFoundException {
        Class<?> type = Class.forName(name, false, loader);
        GuestClass guest = Namespace.guestOf(type);
        if (initialises && guest != null) {
            guest.link();
        }
        return initialises ? Class.forName(name, true, loader) : type;
    }

    /** Any {@code defineClass} of a loader. They take their bytes as a buffer, or as an array, offset and length. */
    static Class<?> defineInLoader(GuestClass caller, MethodHandle original, Object[] arguments) {
        int at = original.type().parameterType(1) == String.class ? 2 : 1;
        byte[] bytes;
        if (arguments[at] instanceof ByteBuffer buffer) {
            bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
        } else {
            byte[] array = (byte[]) Objects.requireNonNull(arguments[at]);
            bytes = new byte[(int) arguments[at + 2]];
            System.arraycopy(array, (int) arguments[at + 1], bytes, 0, bytes.length);
        }
        String name = at == 2 && arguments[1] instanceof String given ? given.replace('.', '/') : null;
        return Namespace.of(caller.vm(), (ClassLoader) arguments[0])
                .define(Namespace.parse(bytes, name), shell -> {
                    if (arguments[at] instanceof ByteBuffer) {
                        arguments[at] = ByteBuffer.wrap(shell);
                    } else {
                        System.arraycopy(new Object[] {shell, 0, shell.length}, 0, arguments, at, 3);
                    }
                    return (Class<?>) original.invokeWithArguments(arguments);
                })
                .type();
    }

    /** {@code defineClass} or either {@code defineHiddenClass} of a lookup. */
    static Object defineThroughLookup(GuestClass caller, MethodHandle original, Object[] arguments) throws Throwable {
        ClassLoader loader = ((Lookup) arguments[0]).lookupClass().getClassLoader();
        if (loader == null) {
            return original.invokeWithArguments(arguments);
        }
        // The initialiser must wait until the class is known to be a guest.
        int flag = original.type().parameterList().indexOf(boolean.class);
        boolean initialises = flag >= 0 && (boolean) arguments[flag];
        if (initialises) {
            arguments[flag] = false;
        }
        ClassFile file = Namespace.parse(((byte[]) arguments[1]).clone(), null);
        Object[] result = new Object[1];
        GuestClass guest = Namespace.of(caller.vm(), loader).define(file, shell -> {
            arguments[1] = shell;
            result[0] = original.invokeWithArguments(arguments);
            return result[0] instanceof Lookup hidden ? hidden.lookupClass() : (Class<?>) result[0];
        });
        if (initialises) {
            guest.initialise();
        } else if (flag >= 0) {
            guest.link();
        }
        return result[0];
    }

    static URLClassLoader newUrlLoader(GuestClass caller, MethodHandle original, Object[] arguments) {
        ClassLoader parent =
                arguments.length > 1 ? (ClassLoader) arguments[1] : caller.vm().loader();
        var loader = new GuestUrlLoader((URL[]) arguments[0], parent);
        caller.vm().methodArea().adopt(loader);
        return loader;
    }

    static Class<?> findClass(GuestClass caller, URLClassLoader loader, String name) throws Throwable {
        return findInUrls(Namespace.of(caller.vm(), loader), loader, name);
    }

    /** What {@code URLClassLoader.findClass} does, but for a shell. */
    private static Class<?> findInUrls(Namespace namespace, URLClassLoader loader, String name) throws Throwable {
        String path = name.replace('.', '/') + ".class";
        var url = (URL) protectedMethod(URLClassLoader.class, "findResource", URL.class, String.class)
                .invoke(loader, path);
        if (url == null) {
            throw new ClassNotFoundException(name);
        }
        byte[] bytes;
        URL location;
        try {
            URLConnection connection = url.openConnection();
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                bytes = in.readAllBytes();
                if (connection instanceof JarURLConnection jar) {
                    location = jar.getJarFileURL();
                    definePackage(loader, name, jar.getManifest(), location);
                } else {
                    location = folderOf(url, path);
                }
            }
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        Class<?>[] parameters = {String.class, ByteBuffer.class, CodeSource.class};
        MethodHandle defineClass = protectedMethod(SecureClassLoader.class, "defineClass", Class.class, parameters);
        var source = new CodeSource(location, (CodeSigner[]) null);
        return namespace
                .define(Namespace.parse(bytes, name.replace('.', '/')), shell ->
                        (Class<?>) defineClass.invoke(loader, name, ByteBuffer.wrap(shell), source))
                .type();
    }

    private static URL folderOf(URL file, String path) throws IOException {
        String[] parts = file.toString().split("/", -1);
        int folderParts = parts.length - path.split("/", -1).length;
        return URI.create(String.join("/", Arrays.copyOf(parts, folderParts)) + "/")
                .toURL();
    }

    private static void definePackage(URLClassLoader loader, String className, @Nullable Manifest manifest, URL jar)
            throws Throwable {
        String name = className.substring(0, Math.max(className.lastIndexOf('.'), 0));
        if (manifest != null && !name.isEmpty() && loader.getDefinedPackage(name) == null) {
            try {
                protectedMethod(
                                URLClassLoader.class,
                                "definePackage",
                                Package.class,
                                String.class,
                                Manifest.class,
                                URL.class)
                        .invoke(loader, name, manifest, jar);
            } catch (IllegalArgumentException definedByAnotherThread) {
                // The package is there, which is all that was wanted.
            }
        }
    }

    private static MethodHandle protectedMethod(Class<?> owner, String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        return Privileged.trustedLookup().findSpecial(owner, name, MethodType.methodType(result, parameters), owner);
    }

    /** What a guest gets for a plain {@code URLClassLoader}. It has no fields, so any constructor of that will do. */
    private static final class GuestUrlLoader extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        GuestUrlLoader(URL[] urls, ClassLoader parent) {
            super(urls, parent);
        }

        @Override
        protected Class<?> findClass(String name) {
            try {
                return findInUrls(Objects.requireNonNull(Privileged.attachmentOf(this, Namespace.class)), this, name);
            } catch (Throwable e) {
                throw Privileged.rethrow(e);
            }
        }
    }
}
