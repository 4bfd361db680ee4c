package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** What the manifest of the jar that {@code -jar} names says about starting it. */
final class JarManifest {
    private final Path jar;
    private final Attributes attributes;

    private JarManifest(Path jar, Attributes attributes) {
        this.jar = jar;
        this.attributes = attributes;
    }

    static JarManifest of(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new BadInputException(jar + (Files.isDirectory(jar) ? ": is a folder, not a jar" : ": no such file"));
        }
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Manifest manifest = file.getManifest();
            return new JarManifest(jar, manifest == null ? new Attributes() : manifest.getMainAttributes());
        } catch (IOException e) {
            throw new BadInputException(jar + ": not a readable jar: " + e.getMessage(), e);
        }
    }

    String mainClass() {
        String name = attributes.getValue(Attributes.Name.MAIN_CLASS);
        if (name == null) {
            throw new BadInputException(jar + ": its manifest names no Main-Class; use -cp and name the class");
        } else if (attributes.getValue("Launcher-Agent-Class") != null) {
            throw new BadInputException(jar + ": its manifest starts an agent, and agents are not supported");
        }
        return name.strip();
    }

    /** The options that give a JVM what {@code java -jar} would take from the manifest. */
    List<String> jvmOptions() {
        List<String> options = new ArrayList<>();
        addPackages("Add-Exports", "--add-exports=", options);
        addPackages("Add-Opens", "--add-opens=", options);
        if ("ALL-UNNAMED".equals(attributes.getValue("Enable-Native-Access"))) {
            options.add("--enable-native-access=ALL-UNNAMED");
        }
        return options;
    }

    private void addPackages(String attribute, String option, List<String> options) {
        String value = attributes.getValue(attribute);
        if (value == null) {
            return;
        }
        for (String moduleAndPackage : value.split(" ", -1)) {
            // A manifest may name a package that this JDK lacks. An option that did so would draw a warning.
            if (exists(moduleAndPackage)) {
                options.add(option + moduleAndPackage + "=ALL-UNNAMED");
            }
        }
    }

    private static boolean exists(String moduleAndPackage) {
        int slash = moduleAndPackage.indexOf('/');
        Optional<Module> module = ModuleLayer.boot().findModule(moduleAndPackage.substring(0, Math.max(0, slash)));
        return module.isPresent() && module.get().getPackages().contains(moduleAndPackage.substring(slash + 1));
    }
}
