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

    /** A fault that is easy to show in a few lines of Java. */
    public static Path divisionAsShift(Path jar) throws IOException {
        return pack(DivisionAsShift.class, jar);
    }

    /** A fault that many generated programs show. */
    public static Path comparisonMirrored(Path jar) throws IOException {
        return pack(ComparisonMirrored.class, jar);
    }

    private static Path pack(Class<? extends Provider> provider, Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/services/" + Pass.class.getName()));
            out.write(provider.getName().getBytes(StandardCharsets.UTF_8));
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
    public static final class DivisionAsShift extends Provider {
        public DivisionAsShift() {
            super("division-as-shift");
        }
    }

    /** What the service loader makes. */
    public static final class ComparisonMirrored extends Provider {
        public ComparisonMirrored() {
            super("comparison-mirrored");
        }
    }

    private abstract static class Provider implements Pass {
        private final Pass pass;

        Provider(String name) {
            pass = FaultyPass.named(name);
        }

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
