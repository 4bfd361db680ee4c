package dev.unstack.regvm.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.launch.GuestModule;
import dev.unstack.regvm.launch.GuestModules;
import dev.unstack.regvm.launch.ModuleOptions;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassHierarchy;
import java.io.FilePermission;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.SecureClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** A VM's application class loader. It finds the program's classes, and defines shells for them. */
public class ApplicationLoader extends SecureClassLoader implements Namespace.Transparent {
    static {
        registerAsParallelCapable();
    }

    /** Bears the name of the JDK's class. That class itself will not do: HotSpot takes any instance for its own. */
    private static final class AsOnJava extends ApplicationLoader {
        static {
            registerAsParallelCapable();
            Classes.rename(AsOnJava.class, Loaders.builtInApplicationLoader().getClass());
        }

        AsOnJava(VirtualMachine vm) {
            super(vm);
        }
    }

    /** How many definitions on this thread are waiting for a supertype. */
    private static final ThreadLocal<int[]> NESTED_LOADS = new ThreadLocal<>() {
        @Override
        protected int[] initialValue() {
            return new int[1];
        }
    };

    private final VirtualMachine vm;
    private final ProgramFiles files;

    private ApplicationLoader(VirtualMachine vm) {
        super("app", getPlatformClassLoader());
        this.vm = vm;
        this.files = new ProgramFiles(vm.options().source());
    }

    static ApplicationLoader of(VirtualMachine vm) {
        ApplicationLoader loader = new AsOnJava(vm);
        VmOptions options = vm.options();
        Shells.of(vm, loader);
        Loaders.poseAsApplicationLoader(loader, Loaders.builtInApplicationLoader());
        options.launch().assertions().applyTo(loader);
        ModuleOptions modules = options.launch().modules();
        if (!modules.isEmpty()) {
            loader.files
                    .modules()
                    .define(modules, loader, options.ownsProcess(), vm.process().err());
        }
        return loader;
    }

    /** Whether the file of a class that is yet to be loaded says that it is not public. */
    final boolean keepsToItsPackage(String name) {
        try {
            ProgramFiles.Found found = files.findClass(name);
            return found != null && (new ClassReader(found.bytes()).getAccess() & Opcodes.ACC_PUBLIC) == 0;
        } catch (IOException | RuntimeException leftForItsFirstUse) {
            return false;
        }
    }

    /** A class of a module is never looked for in a parent. */
    @Override
    protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        if (files.modules().holding(internalName) == null && !files.modules().hides(internalName)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    protected final @Nullable Class<?> findClass(@Nullable String moduleName, String name) {
        GuestModules modules = files.modules();
        GuestModule named = moduleName == null ? null : modules.named(moduleName);
        try {
            return modules.holding(name.replace('.', '/')) == named ? findClass(name) : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    @Override
    protected final Class<?> findClass(String name) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        ProgramFiles.Found found;
        try {
            found = files.findClass(internalName);
        } catch (BadInputException | IOException e) {
            if (e.getCause() instanceof SecurityException tampered) {
                throw tampered;
            }
            throw new ClassNotFoundException(name, e);
        }
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        defineOrCheckPackage(name, found.manifest(), found.origin().getLocation());
        int depth = NESTED_LOADS.get()[0]++;
        try {
            if (depth >= ClassHierarchy.MAX_DEPTH) {
                throw new LinkageError(
                        name + " has more levels of subtypes than the limit of " + ClassHierarchy.MAX_DEPTH);
            }
            return Shells.of(vm, this)
                    .define(
                            Shells.parse(found.bytes(), internalName),
                            shell -> defineClass(name, shell, 0, shell.length, found.origin()))
                    .type();
        } finally {
            NESTED_LOADS.get()[0]--;
        }
    }

    /** Under a security manager, a class of the program may read where it came from, and exit. */
    @Override
    protected final PermissionCollection getPermissions(CodeSource origin) {
        PermissionCollection granted = super.getPermissions(origin);
        if (Runtime.version().feature() <= SecurityHooks.LAST_JDK) {
            granted.add(new RuntimePermission("exitVM"));
            URL location = origin.getLocation();
            if (location != null && location.getProtocol().equals("file")) {
                String path = URLDecoder.decode(location.getPath().replace("+", "%2B"), UTF_8);
                granted.add(new FilePermission(path.endsWith("/") ? path.concat("-") : path, "read"));
            }
        }
        return granted;
    }

    /** HotSpot names the parent of every loader but its own. */
    static void correctMessage(Throwable error) {
        String message = error.getMessage();
        if (message != null) {
            Throwables.setMessage(error, message.replace("loader 'app', parent loader 'platform'", "loader 'app'"));
        }
    }

    static boolean isFindClass(StackTraceElement frame) {
        return frame.getClassName().equals(ApplicationLoader.class.getName())
                && frame.getMethodName().equals("findClass");
    }

    /** The top of the trace with which the loader of {@code java} reports a missing class. */
    static List<StackTraceElement> framesOfFailedSearch() {
        return FailedSearch.FRAMES;
    }

    private static final class FailedSearch {
        static final List<StackTraceElement> FRAMES = provoke();

        private FailedSearch() {}

        private static List<StackTraceElement> provoke() {
            try {
                Class<?> found = Loaders.builtInApplicationLoader().loadClass("no class");
                throw new IllegalStateException("found " + found);
            } catch (ClassNotFoundException e) {
                return Stream.of(e.getStackTrace())
                        .takeWhile(frame -> frame.getClassName().startsWith("jdk.internal.loader."))
                        .toList();
            }
        }
    }

    /** A sealed package takes classes from one jar alone (the JAR specification, "Package Sealing"). */
    private void defineOrCheckPackage(String className, @Nullable Manifest manifest, @Nullable URL location) {
        String name = className.substring(0, Math.max(className.lastIndexOf('.'), 0));
        if (name.isEmpty() || files.modules().holding(className.replace('.', '/')) != null) {
            return;
        }
        String section = name.replace('.', '/') + "/";
        boolean seals =
                manifest != null && "true".equalsIgnoreCase(attribute(manifest, section, Attributes.Name.SEALED));
        // The program may hold the loader's own lock.
        synchronized (files) {
            Package known = getDefinedPackage(name);
            if (known == null && manifest != null) {
                definePackage(
                        name,
                        attribute(manifest, section, Attributes.Name.SPECIFICATION_TITLE),
                        attribute(manifest, section, Attributes.Name.SPECIFICATION_VERSION),
                        attribute(manifest, section, Attributes.Name.SPECIFICATION_VENDOR),
                        attribute(manifest, section, Attributes.Name.IMPLEMENTATION_TITLE),
                        attribute(manifest, section, Attributes.Name.IMPLEMENTATION_VERSION),
                        attribute(manifest, section, Attributes.Name.IMPLEMENTATION_VENDOR),
                        seals ? location : null);
            } else if (known != null && known.isSealed() && (location == null || !known.isSealed(location))) {
                throw new SecurityException("sealing violation: package " + name + " is sealed");
            } else if (known != null && !known.isSealed() && seals) {
                throw new SecurityException("sealing violation: can't seal package " + name + ": already defined");
            }
        }
    }

    private static @Nullable String attribute(Manifest manifest, String section, Attributes.Name name) {
        Attributes own = manifest.getAttributes(section);
        String value = own == null ? null : own.getValue(name);
        return value != null ? value : manifest.getMainAttributes().getValue(name);
    }

    @Override
    protected final @Nullable URL findResource(String name) {
        try {
            return files.findResource(name);
        } catch (IOException unreadable) {
            return null;
        }
    }

    @Override
    protected final @Nullable URL findResource(@Nullable String moduleName, String name) throws IOException {
        return files.findResource(moduleName, name);
    }

    @Override
    protected final Enumeration<URL> findResources(String name) throws IOException {
        return Collections.enumeration(files.findResources(name));
    }

    /** Closes the jars that were opened for modules and resources. */
    final void closeFiles() {
        try {
            files.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
