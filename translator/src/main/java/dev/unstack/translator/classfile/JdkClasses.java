package dev.unstack.translator.classfile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The class files of the running JDK. They never change, so one cache serves the process. */
public final class JdkClasses {
    private static final List<Module> MODULES = jdkModules();
    private static final Map<String, ClassFile> PARSED = new ConcurrentHashMap<>();

    private JdkClasses() {}

    /** Whether a class of this name could come only from the JDK, whatever the class path holds. */
    public static boolean ownsPackageOf(String internalName) {
        return moduleOf(internalName) != null;
    }

    /** The JDK's class of this name, if it has one. */
    public static @Nullable ClassFile find(String internalName) {
        ClassFile known = PARSED.get(internalName);
        Module module = known == null ? moduleOf(internalName) : null;
        if (module == null) {
            return known;
        }
        try (InputStream in = module.getResourceAsStream(internalName + ".class")) {
            if (in == null) {
                return null;
            }
            PARSED.putIfAbsent(internalName, ClassFile.parseTrusted(in.readAllBytes()));
            return PARSED.get(internalName);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The module of the JDK that holds the package of this class. */
    public static @Nullable Module moduleOf(String internalName) {
        String packageName = ClassFile.packageOf(internalName).replace('/', '.');
        for (Module module : MODULES) {
            if (module.getPackages().contains(packageName)) {
                return module;
            }
        }
        return null;
    }

    /** The boot layer also holds our own modules when we are run from the module path. */
    private static List<Module> jdkModules() {
        List<Module> modules = new ArrayList<>();
        for (Module module : ModuleLayer.boot().modules()) {
            String name = module.getName();
            if (name.startsWith("java.") || name.startsWith("jdk.")) {
                modules.add(name.equals("java.base") ? 0 : modules.size(), module);
            }
        }
        return List.copyOf(modules);
    }
}
