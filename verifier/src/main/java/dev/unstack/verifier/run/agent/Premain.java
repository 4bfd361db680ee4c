package dev.unstack.verifier.run.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.util.Base64;

/** The one class in the agent's jar, so it names no other of ours. It is also the loader of the rest. */
public final class Premain extends URLClassLoader {
    static final String JAR_NAME = "unstack-agent.jar";
    static final String WORD_SEPARATOR = "\0";
    static final String PATH_SEPARATOR = "\n";

    private Premain(URL[] classPath) {
        super(classPath, null);
    }

    public static void premain(String option, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        String[] words = new String(Base64.getDecoder().decode(option), UTF_8).split(WORD_SEPARATOR, -1);
        String[] locations = words[0].split(PATH_SEPARATOR, -1);
        var classPath = new URL[locations.length];
        for (int i = 0; i < classPath.length; i++) {
            classPath[i] = URI.create(locations[i]).toURL();
        }
        new Premain(classPath)
                .loadClass("dev.unstack.verifier.run.agent.AgentMain")
                .getMethod("start", Class.class, String[].class, Instrumentation.class)
                .invoke(null, Premain.class, words, instrumentation);
    }

    /** Hooks run on the program's stack, where a security manager of the program would hold them to its policy. */
    @Override
    protected PermissionCollection getPermissions(CodeSource source) {
        var all = new Permissions();
        all.add(new AllPermission());
        return all;
    }
}
