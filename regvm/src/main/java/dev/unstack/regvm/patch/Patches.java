package dev.unstack.regvm.patch;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/**
 * Installs patches, for the rest of the process's life.
 *
 * <p>It redefines the classes at once, loading those that are not loaded yet. To patch them as they load would take a
 * transformer, for which HotSpot reads the class file of every class that it could have taken from its archive.
 */
public final class Patches {
    /**
     * Options for a JVM in which the two native clocks of {@code System} are to be patched. Without them that works as
     * well, but JDK 17 prints a line about its intrinsics.
     */
    public static final List<String> CLOCK_OPTIONS = List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-CheckIntrinsics",
            "-XX:DisableIntrinsic=_nanoTime,_currentTimeMillis");

    private Patches() {}

    /** Uses the instrumentation that {@code -javaagent} has given, which saves asking the JVM for another. */
    public static void use(Instrumentation instrumentation) {
        Switchboard.open(instrumentation);
    }

    /**
     * Installs patches in one step, which costs less than several. Of two hooks before one method the later runs
     * first, and after it, last.
     *
     * @throws IllegalStateException if this JDK lacks a required method, and then nothing is patched
     */
    public static void install(List<Patch> patches) {
        Switchboard switchboard = Switchboard.open();
        Map<Class<?>, byte[]> classFiles = switchboard.classFiles();
        synchronized (classFiles) {
            try {
                List<ClassDefinition> definitions = new ArrayList<>();
                for (Map.Entry<Class<?>, List<Patch>> entry : byOwner(patches).entrySet()) {
                    Class<?> owner = entry.getKey();
                    byte[] current = classFiles.containsKey(owner) ? classFiles.get(owner) : classFileOf(owner);
                    definitions.add(
                            new ClassDefinition(owner, ClassPatcher.patch(current, entry.getValue(), switchboard)));
                    switchboard.exportTo(owner.getModule());
                }
                switchboard.instrumentation().redefineClasses(definitions.toArray(new ClassDefinition[0]));
                for (ClassDefinition definition : definitions) {
                    classFiles.put(definition.getDefinitionClass(), definition.getDefinitionClassFile());
                }
            } catch (IOException | ClassNotFoundException | UnmodifiableClassException e) {
                throw new IllegalStateException("Unstack cannot patch JDK " + Runtime.version(), e);
            }
        }
    }

    /** Lets a module whose hooks are installed reflect on the package of a class of the JDK. */
    public static void open(Class<?> type, Module hooks) {
        if (!type.getModule().isOpen(type.getPackageName(), hooks)) {
            SharedSecrets.getJavaLangAccess().addOpens(type.getModule(), type.getPackageName(), hooks);
        }
    }

    private static Map<Class<?>, List<Patch>> byOwner(List<Patch> patches) throws ClassNotFoundException {
        Map<Class<?>, List<Patch>> byOwner = new LinkedHashMap<>();
        for (Patch patch : patches) {
            try {
                Class<?> owner = Class.forName(patch.owner(), false, ClassLoader.getPlatformClassLoader());
                byOwner.putIfAbsent(owner, new ArrayList<>());
                Objects.requireNonNull(byOwner.get(owner)).add(patch);
            } catch (ClassNotFoundException e) {
                if (patch.required()) {
                    throw e;
                }
            }
        }
        return byOwner;
    }

    private static byte[] classFileOf(Class<?> type) throws IOException {
        try (InputStream in =
                type.getModule().getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
            return Objects.requireNonNull(in).readAllBytes();
        }
    }

    /** What patched code calls, through an interface that the JDK can see. True means that there is a result. */
    static final class Entry implements Predicate<@Nullable Object[]> {
        private final Patch.Hook hook;

        Entry(Patch.Hook hook) {
            this.hook = hook;
        }

        @Override
        public boolean test(@Nullable Object[] values) {
            var invocation = new Invocation(values);
            try {
                hook.run(invocation);
            } catch (Throwable e) {
                throw Entry.<Error>unchecked(e);
            }
            return invocation.isAnswered();
        }

        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the JVM does not check exceptions
        private static <T extends Throwable> T unchecked(Throwable exception) throws T {
            throw (T) exception;
        }
    }
}
