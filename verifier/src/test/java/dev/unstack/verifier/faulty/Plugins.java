package dev.unstack.verifier.faulty;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Packs a faulty pass as a user would pack a plug-in. */
public final class Plugins {
    private Plugins() {}

    /** Writes a jar that provides {@code division-as-shift}, and holds the classes that it needs. */
    public static Path divisionAsShift(Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/services/" + Pass.class.getName()));
            out.write(Provider.class.getName().getBytes(StandardCharsets.UTF_8));
            Path folder =
                    Path.of(Provider.class.getResource("Plugins.class").toURI()).getParent();
            try (var files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    out.putNextEntry(
                            new JarEntry(Provider.class.getPackageName().replace('.', '/') + "/" + file.getFileName()));
                    Files.copy(file, out);
                }
            }
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        return jar;
    }

    /** What the service loader makes. */
    public static final class Provider implements Pass {
        private final Pass pass = FaultyPass.named("division-as-shift");

        @Override
        public String name() {
            return pass.name();
        }

        @Override
        public boolean run(Function function, PassContext context) {
            return pass.run(function, context);
        }
    }
}
