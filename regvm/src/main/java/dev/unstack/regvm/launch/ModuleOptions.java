package dev.unstack.regvm.launch;

import dev.unstack.regvm.unsafe.Modules;
import dev.unstack.translator.classfile.BadInputException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolutionException;
import java.lang.module.ResolvedModule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A program's own modules, as the command line gives them.
 *
 * @param path as {@code --module-path}
 * @param mainModule the module that {@code -m} names, if any
 * @param added as {@code --add-modules}
 * @param patches as {@code --patch-module}
 */
public record ModuleOptions(
        List<Path> path,
        @Nullable String mainModule,
        List<String> added,
        Map<String, List<Path>> patches,
        List<Grant> grants) {
    public static final ModuleOptions NONE = new ModuleOptions(List.of(), null, List.of(), Map.of(), List.of());

    public boolean isEmpty() {
        return path.isEmpty() && mainModule == null;
    }

    /**
     * The modules that the boot layer of {@code java} would have, those of the JDK too (JEP 261).
     *
     * @throws BadInputException if a module is missing or malformed, or they do not fit together
     */
    public Configuration resolve() {
        ModuleFinder own = Modules.finder(path, patches);
        ModuleFinder observable = ModuleFinder.compose(ModuleFinder.ofSystem(), own);
        try {
            return Configuration.empty().resolveAndBind(observable, ModuleFinder.of(), roots(own));
        } catch (FindException | ResolutionException e) {
            String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            throw new BadInputException("cannot resolve the program's modules: " + e.getMessage() + cause, e);
        }
    }

    private Set<String> roots(ModuleFinder own) {
        Set<String> roots = new HashSet<>();
        List<String> named = new ArrayList<>(added);
        named.add(mainModule == null ? "ALL-DEFAULT" : mainModule);
        for (String name : named) {
            switch (name) {
                case "ALL-MODULE-PATH" -> addNames(own.findAll(), roots);
                case "ALL-SYSTEM" -> addNames(ModuleFinder.ofSystem().findAll(), roots);
                case "ALL-DEFAULT" -> addNames(defaultRoots(), roots);
                default -> roots.add(name);
            }
        }
        return roots;
    }

    private static void addNames(Set<ModuleReference> modules, Set<String> names) {
        for (ModuleReference module : modules) {
            names.add(module.descriptor().name());
        }
    }

    private static Set<ModuleReference> defaultRoots() {
        Set<ModuleReference> roots = new HashSet<>(ModuleFinder.ofSystem().findAll());
        roots.removeIf(module -> !isDefaultRoot(module));
        return roots;
    }

    /** Whether a module of the JDK is resolved for any program on the class path. */
    private static boolean isDefaultRoot(ModuleReference module) {
        return !module.descriptor().name().startsWith("jdk.incubator.")
                && module.descriptor().exports().stream().anyMatch(export -> !export.isQualified());
    }

    /** The modules of the JDK that the program may need, and that a JVM lacks unless it is asked for them. */
    public List<String> optionalPartsOfJdk() {
        Set<String> wanted = new TreeSet<>(added);
        try {
            for (ModuleReference module : Modules.finder(path, Map.of()).findAll()) {
                module.descriptor().requires().stream()
                        .filter(required -> !required.modifiers().contains(Requires.Modifier.STATIC))
                        .forEach(required -> wanted.add(required.name()));
            }
        } catch (FindException malformed) {
            // Resolving tells of it, if it matters.
        }
        ModuleFinder jdk = ModuleFinder.ofSystem();
        wanted.removeIf(name -> jdk.find(name).map(ModuleOptions::isDefaultRoot).orElse(!name.equals("ALL-SYSTEM")));
        return List.copyOf(wanted);
    }

    /** The modules of a configuration that are not the JDK's, by name. */
    static List<ResolvedModule> ownModules(Configuration resolved) {
        return resolved.modules().stream()
                .filter(module -> !isOfJdk(module.name()))
                .sorted(Comparator.comparing(ResolvedModule::name))
                .toList();
    }

    public static boolean isOfJdk(String module) {
        return ModuleFinder.ofSystem().find(module).isPresent();
    }

    /** The folders and jars that hold the classes of the program's modules, each patch before what it patches. */
    public List<Path> codePath() {
        List<Path> paths = new ArrayList<>();
        for (ResolvedModule module : isEmpty() ? List.<ResolvedModule>of() : ownModules(resolve())) {
            paths.addAll(patches.getOrDefault(module.name(), List.of()));
            module.reference().location().map(Path::of).ifPresent(paths::add);
        }
        return paths;
    }
}
