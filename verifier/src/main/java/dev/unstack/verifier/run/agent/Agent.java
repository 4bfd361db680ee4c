package dev.unstack.verifier.run.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;

/**
 * The parent's side: makes the options that have a JVM of version 17 or later carry out {@link Preparation}s.
 *
 * <p>The JVM adds an agent's jar to the program's class path. So ours holds only {@link Premain}, which takes it off
 * again and loads the rest of our code with a loader of its own.
 */
public final class Agent {
    private static final String SYSTEM_LOADER_OPTION = "-D" + AgentMain.SYSTEM_LOADER + "=";

    private final Path jar;

    private Agent(Path jar) {
        this.jar = jar;
    }

    /** Writes the agent's jar into a scratch folder, which must outlast the start of every JVM that uses it. */
    public static Agent in(Path folder) throws IOException {
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.putValue("Premain-Class", Premain.class.getName());
        attributes.putValue("Can-Redefine-Classes", "true");
        Path jar = folder.toRealPath().resolve(Premain.JAR_NAME);
        String entry = Premain.class.getName().replace('.', '/') + ".class";
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream in = Objects.requireNonNull(Premain.class.getResourceAsStream("/" + entry))) {
            out.putNextEntry(new JarEntry(entry));
            in.transferTo(out);
        }
        return new Agent(jar);
    }

    /** The options for a {@code java} whose program is on the class path, and whose clock may be patched. */
    public List<String> options(List<Preparation.Request> requests) {
        return options(requests, Patches.CLOCK_OPTIONS, false);
    }

    /**
     * All the options for {@code java}. The preparations run in order, and their patches are installed together.
     *
     * @param others the options that it would have without the agent
     * @param hasMainModule whether the program starts from a module
     */
    public List<String> options(List<Preparation.Request> requests, List<String> others, boolean hasMainModule) {
        List<String> options = new ArrayList<>();
        String systemLoader = "";
        boolean fewModules = hasMainModule;
        for (String option : others) {
            fewModules |= option.startsWith("--limit-modules");
            if (option.startsWith(SYSTEM_LOADER_OPTION)) {
                // The JVM would fail to add the agent's jar to such a loader, so the agent makes it.
                systemLoader = option.substring(SYSTEM_LOADER_OPTION.length());
            } else {
                options.add(option);
            }
        }
        // The two are the same, except that -javaagent adds a module, and so loses the archived graph of modules.
        String agent = fewModules ? "-javaagent:" : "-agentlib:instrument=";
        options.add(0, agent + jar + "=" + argument(requests, systemLoader));
        return options;
    }

    private static String argument(List<Preparation.Request> requests, String systemLoader) {
        Set<String> classPath = new LinkedHashSet<>();
        List<String> words = new ArrayList<>(List.of(systemLoader));
        for (Class<?> landmark : List.of(Agent.class, Patch.class, ClassReader.class)) {
            classPath.add(locationOf(landmark));
        }
        for (Preparation.Request request : requests) {
            classPath.add(locationOf(request.type()));
            words.add(request.type().getName());
            words.add(request.argument());
        }
        words.add(0, String.join(Premain.PATH_SEPARATOR, classPath));
        // Only ASCII reaches an agent unharmed in every locale.
        byte[] text = String.join(Premain.WORD_SEPARATOR, words).getBytes(UTF_8);
        return Base64.getEncoder().encodeToString(text);
    }

    /**
     * Carries out preparations in this JVM. A main class of ours does this itself, at less cost than an agent.
     */
    public static void prepareThisJvm(List<Preparation.Request> requests) throws IOException {
        AgentMain.prepare(requests);
    }

    private static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toUri()
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException("cannot tell where " + type + " was loaded from", e);
        }
    }
}
