package dev.unstack.regvm.launch;

import dev.unstack.regvm.unsafe.Modules;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.lang.module.ResolvedModule;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The modules of a program's module path, which share the application loader with its class path. They are real
 * modules of the host, so it is the JDK that finds their services and guards them against reflection.
 */
public final class GuestModules implements AutoCloseable {
    private final Map<String, GuestModule> byName = new TreeMap<>();
    private final Map<String, GuestModule> byPackage = new HashMap<>();

    /** The packages of those modules of the JDK that we have, and {@code java} would not have resolved. */
    private final Set<String> hiddenPackages = new HashSet<>();

    /**
     * Resolves the modules and defines them in a loader.
     *
     * @param joinBootLayer whether they are to pass for modules of the boot layer, which the process has only once
     * @throws BadInputException if they cannot be resolved
     */
    public void define(ModuleOptions options, ClassLoader loader, boolean joinBootLayer, PrintStream warnings) {
        Configuration resolved = options.resolve();
        for (ResolvedModule module : ModuleOptions.ownModules(resolved)) {
            add(new GuestModule(module.reference()));
        }
        Map<String, Module> modules = new HashMap<>();
        for (Module module : ModuleLayer.boot().modules()) {
            if (resolved.findModule(module.getName()).isPresent()) {
                modules.put(module.getName(), module);
            } else if (ModuleOptions.isOfJdk(module.getName())) {
                hiddenPackages.addAll(module.getPackages());
            }
        }
        for (Module module : layerOf(options, loader).modules()) {
            modules.put(module.getName(), module);
        }
        for (String patched : options.patches().keySet()) {
            if (!modules.containsKey(patched)) {
                Grant.warnOfUnknown(patched, "--patch-module", warnings);
            }
        }
        for (Grant grant : options.grants()) {
            grant.giveAmong(modules, warnings);
        }
        if (joinBootLayer) {
            Modules.refillBootLayer(resolved, modules, loader);
        }
    }

    private void add(GuestModule module) {
        byName.put(module.name(), module);
        for (String name : module.packages()) {
            GuestModule other = byPackage.put(name, module);
            if (other != null) {
                throw new BadInputException(
                        "package " + name + " is in both module " + other.name() + " and module " + module.name());
            }
        }
    }

    private ModuleLayer layerOf(ModuleOptions options, ClassLoader loader) {
        ModuleLayer boot = ModuleLayer.boot();
        ModuleFinder own = Modules.finder(options.path(), options.patches());
        try {
            return boot.defineModules(
                    boot.configuration().resolve(own, ModuleFinder.of(), byName.keySet()), name -> loader);
        } catch (FindException | ResolutionException | LayerInstantiationException e) {
            throw new BadInputException("cannot define the program's modules: " + e.getMessage(), e);
        }
    }

    public @Nullable GuestModule named(String name) {
        return byName.get(name);
    }

    /** The module that has the package of a class or resource, whose name is written with slashes. */
    public @Nullable GuestModule holding(String name) {
        return byPackage.isEmpty() ? null : byPackage.get(packageOf(name));
    }

    /** Whether a class or resource is in a module of the JDK that the program does not have. */
    public boolean hides(String name) {
        return !hiddenPackages.isEmpty() && hiddenPackages.contains(packageOf(name));
    }

    private static String packageOf(String name) {
        return ClassFile.packageOf(name).replace('/', '.');
    }

    /** The resources of a name that a class loader may give out: those that no module encapsulates. */
    public List<URL> findResources(String name) throws IOException {
        GuestModule holder = holding(name);
        List<URL> found = new ArrayList<>();
        for (GuestModule module : holder == null ? byName.values() : List.of(holder)) {
            URL url = module.find(name);
            boolean isShown = holder == null || name.endsWith(".class") || holder.opens(packageOf(name));
            if (url != null && (isShown || url.getPath().endsWith("/"))) {
                found.add(url);
            }
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        for (GuestModule module : byName.values()) {
            module.close();
        }
    }
}
