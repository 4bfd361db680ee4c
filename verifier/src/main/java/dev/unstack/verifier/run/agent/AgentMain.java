package dev.unstack.verifier.run.agent;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The child's side, in a loader that the program cannot see. Lambdas are avoided, since each JVM would link them. */
public final class AgentMain {
    static final String SYSTEM_LOADER = "java.system.class.loader";

    private AgentMain() {}

    /** The words are our class path, the program's system loader if any, and each preparation with its argument. */
    public static void start(Class<?> premain, String[] words, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        Set<Module> us = Set.of(AgentMain.class.getModule());
        Map<String, Set<Module>> opened = Map.of("java.lang", us, "jdk.internal.loader", us);
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opened, Set.of(), Map.of());
        leaveClassPath(premain);
        Patches.use(instrumentation);
        List<Preparation.Request> requests = new ArrayList<>();
        for (int i = 2; i < words.length; i += 2) {
            requests.add(new Preparation.Request(Class.forName(words[i]).asSubclass(Preparation.class), words[i + 1]));
        }
        prepare(requests);
        if (!words[1].isEmpty()) {
            makeSystemLoader(words[1], premain.getClassLoader());
        }
    }

    private static void makeSystemLoader(String name, ClassLoader builtIn) throws ReflectiveOperationException {
        System.setProperty(SYSTEM_LOADER, name);
        ClassLoader loader = Class.forName(name, false, builtIn)
                .asSubclass(ClassLoader.class)
                .getDeclaredConstructor(ClassLoader.class)
                .newInstance(builtIn);
        field(ClassLoader.class, "scl").set(null, loader);
        Thread.currentThread().setContextClassLoader(loader);
    }

    static void prepare(List<Preparation.Request> requests) throws IOException {
        List<Patch> patches = new ArrayList<>();
        for (Preparation.Request request : requests) {
            try {
                patches.addAll(request.type().getConstructor().newInstance().prepare(request.argument()));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(request.type() + " needs a public constructor", e);
            }
        }
        Patches.install(patches);
    }

    /** Otherwise the program would find the agent's manifest among its resources, and its package. */
    private static void leaveClassPath(Class<?> premain) throws ReflectiveOperationException {
        ClassLoader loader = premain.getClassLoader();
        Class<?> builtIn = Class.forName("jdk.internal.loader.BuiltinClassLoader");
        ((Map<?, ?>) read(ClassLoader.class, "packages", loader)).remove(premain.getPackageName());
        Object searchPath = read(builtIn, "ucp", loader);
        var opened = (Map<?, ?>) read(searchPath.getClass(), "lmap", searchPath);
        for (Map.Entry<?, ?> entry : opened.entrySet()) {
            if (entry.getKey().toString().endsWith(Premain.JAR_NAME)) {
                ((Collection<?>) read(searchPath.getClass(), "loaders", searchPath)).remove(entry.getValue());
            }
        }
        Iterator<?> urls = ((Collection<?>) read(searchPath.getClass(), "path", searchPath)).iterator();
        while (urls.hasNext()) {
            if (((URL) urls.next()).getPath().endsWith(Premain.JAR_NAME)) {
                urls.remove();
            }
        }
    }

    private static Object read(Class<?> owner, String name, Object holder) throws ReflectiveOperationException {
        return field(owner, name).get(holder);
    }

    /** Asks HotSpot for the fields, since reflection hides those of a class loader. */
    private static Field field(Class<?> owner, String name) throws ReflectiveOperationException {
        Method declaredFields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        declaredFields.setAccessible(true);
        for (Field field : (Field[]) declaredFields.invoke(owner, false)) {
            if (field.getName().equals(name)) {
                field.setAccessible(true);
                return field;
            }
        }
        throw new NoSuchFieldException(name);
    }
}
