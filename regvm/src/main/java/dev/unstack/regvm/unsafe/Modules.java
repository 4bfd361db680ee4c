package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.LANG;
import static dev.unstack.regvm.unsafe.Internals.TRUSTED;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;
import static dev.unstack.regvm.unsafe.Internals.write;
import static java.lang.invoke.MethodType.methodType;

import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does to modules what only the options of {@code java} can do. A null target stands for all unnamed modules. */
public final class Modules {
    private Modules() {}

    /** Finds modules on a path, with the contents that {@code --patch-module} would give them. */
    public static ModuleFinder finder(List<Path> path, Map<String, List<Path>> patches) {
        Path[] entries = path.toArray(new Path[0]);
        if (patches.isEmpty()) {
            return ModuleFinder.of(entries);
        }
        Map<String, List<String>> texts = new HashMap<>();
        patches.forEach((module, paths) ->
                texts.put(module, paths.stream().map(Path::toString).toList()));
        try {
            Class<?> patcher = Class.forName("jdk.internal.module.ModulePatcher");
            Object instance = TRUSTED.findConstructor(patcher, methodType(void.class, Map.class))
                    .invoke(texts);
            Class<?> finder = Class.forName("jdk.internal.module.ModulePath");
            return (ModuleFinder)
                    TRUSTED.findStatic(finder, "of", methodType(ModuleFinder.class, patcher, Path[].class))
                            .invoke(instance, entries);
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    public static void addReads(Module reader, @Nullable Module target) {
        if (target == null) {
            LANG.addReadsAllUnnamed(reader);
        } else {
            LANG.addReads(reader, target);
        }
    }

    public static void addExports(Module module, String packageName, @Nullable Module target, boolean opens) {
        if (target == null && opens) {
            LANG.addOpensToAllUnnamed(module, packageName);
        } else if (target == null) {
            LANG.addExportsToAllUnnamed(module, packageName);
        } else if (opens) {
            LANG.addOpens(module, packageName, target);
        } else {
            LANG.addExports(module, packageName, target);
        }
    }

    public static void enableNativeAccess(Module module) {
        LANG.addEnableNativeAccess(module);
    }

    /** Makes these the modules of the boot layer. Those that are new to it must be the only ones of their loader. */
    public static void refillBootLayer(Configuration configuration, Map<String, Module> modules, ClassLoader loader) {
        ModuleLayer boot = ModuleLayer.boot();
        // The loader would otherwise find each service twice, once through either layer.
        for (Object value : LANG.createOrGetClassLoaderValueMap(loader).values()) {
            if (value instanceof List<?> layers) {
                layers.removeIf(layer -> layer instanceof ModuleLayer && layer != boot);
            }
        }
        for (Module module : modules.values()) {
            write(Module.class, "layer", module, boot);
        }
        write(ModuleLayer.class, "cf", boot, configuration);
        write(ModuleLayer.class, "nameToModule", boot, Map.copyOf(modules));
        // These two are worked out anew when they are next needed.
        write(ModuleLayer.class, "modules", boot, null);
        write(ModuleLayer.class, "servicesCatalog", boot, null);
    }
}
