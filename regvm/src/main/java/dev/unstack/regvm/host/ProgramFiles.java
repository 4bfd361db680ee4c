package dev.unstack.regvm.host;

import dev.unstack.regvm.launch.GuestModule;
import dev.unstack.regvm.launch.GuestModules;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.JdkClasses;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Collections;
import java.util.List;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Finds the classes and resources of the application loader: in the program's modules, then on its class path. */
final class ProgramFiles implements AutoCloseable {
    /** A class file, where it came from, and the manifest that describes its package. */
    @SuppressWarnings("ArrayRecordComponent") // it is never compared
    record Found(byte[] bytes, CodeSource origin, @Nullable Manifest manifest) {}

    /** Used for its search alone. It defines nothing, so it needs no hook. */
    static final class Resources extends URLClassLoader {
        private Resources(URL[] urls) {
            super(urls, null);
        }
    }

    private final ClassSource source;
    private final GuestModules modules = new GuestModules();
    private @Nullable Resources resources;

    ProgramFiles(ClassSource source) {
        this.source = source;
    }

    GuestModules modules() {
        return modules;
    }

    /**
     * The class of an internal name, or null.
     *
     * @throws BadInputException if it is damaged or too large
     */
    @Nullable
    Found findClass(String name) throws IOException {
        GuestModule module = modules.holding(name);
        if (module == null && source instanceof ClassPath path) {
            ClassPath.Found found = path.find(name);
            return found == null
                    ? null
                    : new Found(found.bytes(), new CodeSource(found.location(), found.signers()), found.manifest());
        }
        byte[] bytes = module == null ? source.read(name) : module.readClass(name);
        URL location = module == null ? null : module.location();
        return bytes == null ? null : new Found(bytes, new CodeSource(location, (CodeSigner[]) null), null);
    }

    @Nullable
    URL findResource(String name) throws IOException {
        List<URL> inModules = modules.findResources(name);
        URL found = inModules.isEmpty() ? resources().findResource(name) : inModules.get(0);
        return found != null ? found : inToolsOfJdk(name);
    }

    /** Whatever the module encapsulates. A null module stands for the class path. */
    @Nullable
    URL findResource(@Nullable String moduleName, String name) throws IOException {
        if (moduleName == null) {
            return resources().findResource(name);
        }
        GuestModule module = modules.named(moduleName);
        return module == null ? null : module.find(name);
    }

    List<URL> findResources(String name) throws IOException {
        List<URL> found = modules.findResources(name);
        found.addAll(Collections.list(resources().findResources(name)));
        return found;
    }

    /** Modules such as the compiler's belong to the application loader, so no parent finds their files. */
    private static @Nullable URL inToolsOfJdk(String name) {
        URL found = JdkClasses.ownsPackageOf(name)
                ? Loaders.builtInApplicationLoader().getResource(name)
                : null;
        return found != null && found.getProtocol().equals("jrt") ? found : null;
    }

    private synchronized Resources resources() throws IOException {
        if (resources == null) {
            List<Path> entries = source instanceof ClassPath path ? path.entries() : List.of();
            URL[] urls = new URL[entries.size()];
            for (int i = 0; i < urls.length; i++) {
                urls[i] = entries.get(i).toFile().getCanonicalFile().toURI().toURL();
            }
            resources = new Resources(urls);
        }
        return resources;
    }

    @Override
    public synchronized void close() throws IOException {
        modules.close();
        if (resources != null) {
            resources.close();
        }
    }
}
