package dev.unstack.regvm.host;

import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.JdkClasses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A VM's application class loader. It finds classes on the program's class path, and defines shells for them. */
public final class ApplicationLoader extends SecureClassLoader implements Namespace.Predictable {
    static {
        registerAsParallelCapable();
    }

    private record Candidate(
            ClassFile file,
            @Nullable URL location,
            @Nullable Manifest manifest) {}

    private final ClassSource source;
    private final Shells shells;

    /** A class is parsed once, so that the optimiser and the runtime mean the same object by each method. */
    private final Map<String, Optional<Candidate>> candidates = new ConcurrentHashMap<>();

    /** How many definitions on this thread are waiting for a supertype. */
    private static final ThreadLocal<int[]> NESTED_LOADS = new ThreadLocal<>() {
        @Override
        protected int[] initialValue() {
            return new int[1];
        }
    };

    private @Nullable URLClassLoader resources;

    public ApplicationLoader(VirtualMachine vm, ClassSource source, ClassLoader hostLoader) {
        super("app", getPlatformClassLoader());
        Loaders.poseAsApplicationLoader(this, hostLoader);
        this.source = source;
        this.shells = Shells.of(vm, this);
    }

    @Override
    public @Nullable ClassFile preview(String name) {
        try {
            Candidate candidate = name.startsWith("[") ? null : candidate(name);
            return candidate != null && candidate.file.name().equals(name) ? candidate.file : null;
        } catch (BadInputException | ClassFormatError e) {
            return null;
        }
    }

    private @Nullable Candidate candidate(String name) {
        Optional<Candidate> known = candidates.get(name);
        if (known == null) {
            Optional<Candidate> found = Optional.ofNullable(read(name));
            known = candidates.putIfAbsent(name, found);
            known = known == null ? found : known;
        }
        return known.orElse(null);
    }

    private @Nullable Candidate read(String name) {
        if (source instanceof ClassPath path) {
            ClassPath.Found found = path.find(name);
            return found == null
                    ? null
                    : new Candidate(Shells.parse(found.bytes(), name), found.location(), found.manifest());
        }
        byte[] bytes = source.read(name);
        return bytes == null ? null : new Candidate(Shells.parse(bytes, name), null, null);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        Candidate candidate;
        try {
            // A class that was missing may have been written since.
            candidates.remove(internalName, Optional.<Candidate>empty());
            candidate = candidate(internalName);
        } catch (BadInputException e) {
            throw new ClassNotFoundException(name, e);
        }
        if (candidate == null) {
            throw new ClassNotFoundException(name);
        }
        definePackageOf(name, candidate);
        var codeSource = new CodeSource(candidate.location, (CodeSigner[]) null);
        int depth = NESTED_LOADS.get()[0]++;
        try {
            if (depth >= ClassHierarchy.MAX_DEPTH) {
                throw new LinkageError(
                        name + " has more levels of subtypes than the limit of " + ClassHierarchy.MAX_DEPTH);
            }
            return shells.define(candidate.file, shell -> defineClass(name, shell, 0, shell.length, codeSource))
                    .type();
        } finally {
            NESTED_LOADS.get()[0]--;
        }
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

    private synchronized void definePackageOf(String className, Candidate candidate) {
        Manifest manifest = candidate.manifest;
        String name = className.substring(0, Math.max(className.lastIndexOf('.'), 0));
        if (manifest == null || name.isEmpty() || getDefinedPackage(name) != null) {
            return;
        }
        String section = name.replace('.', '/') + "/";
        boolean isSealed = "true".equalsIgnoreCase(attribute(manifest, section, Attributes.Name.SEALED));
        definePackage(
                name,
                attribute(manifest, section, Attributes.Name.SPECIFICATION_TITLE),
                attribute(manifest, section, Attributes.Name.SPECIFICATION_VERSION),
                attribute(manifest, section, Attributes.Name.SPECIFICATION_VENDOR),
                attribute(manifest, section, Attributes.Name.IMPLEMENTATION_TITLE),
                attribute(manifest, section, Attributes.Name.IMPLEMENTATION_VERSION),
                attribute(manifest, section, Attributes.Name.IMPLEMENTATION_VENDOR),
                isSealed ? candidate.location : null);
    }

    private static @Nullable String attribute(Manifest manifest, String section, Attributes.Name name) {
        Attributes own = manifest.getAttributes(section);
        String value = own == null ? null : own.getValue(name);
        return value != null ? value : manifest.getMainAttributes().getValue(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        URL found = resources().findResource(name);
        return found != null ? found : inToolsOfJdk(name);
    }

    /** Modules such as the compiler's belong to the application loader, so no parent finds their files. */
    private static @Nullable URL inToolsOfJdk(String name) {
        URL found = JdkClasses.ownsPackageOf(name)
                ? Loaders.builtInApplicationLoader().getResource(name)
                : null;
        return found != null && found.getProtocol().equals("jrt") ? found : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return resources().findResources(name);
    }

    private synchronized URLClassLoader resources() {
        if (resources == null) {
            List<Path> entries = source instanceof ClassPath path ? path.entries() : List.of();
            URL[] urls = new URL[entries.size()];
            for (int i = 0; i < urls.length; i++) {
                try {
                    urls[i] = entries.get(i)
                            .toAbsolutePath()
                            .normalize()
                            .toFile()
                            .toURI()
                            .toURL();
                } catch (MalformedURLException e) {
                    throw new UncheckedIOException(e);
                }
            }
            resources = new URLClassLoader(urls, null);
        }
        return resources;
    }

    @Override
    public String toString() {
        return "jdk.internal.loader.ClassLoaders$AppClassLoader@" + Integer.toHexString(hashCode());
    }

    /** Closes the jars that were opened for resources. */
    public synchronized void closeResources() {
        try {
            if (resources != null) {
                resources.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
