package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.ClassFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** How to start another JVM that hosts our engines, as the launcher would. */
public final class EngineJvm {
    /** One class from each jar that the engines need. In the runnable jar they all lie together. */
    private static final List<Class<?>> LANDMARKS = List.of(
            EngineJvm.class,
            VirtualMachine.class,
            ClassFile.class,
            Gson.class,
            org.apache.commons.io.IOUtils.class,
            org.eclipse.collections.api.RichIterable.class,
            org.eclipse.collections.impl.list.mutable.FastList.class,
            org.objectweb.asm.ClassReader.class,
            org.objectweb.asm.commons.GeneratorAdapter.class,
            org.objectweb.asm.tree.ClassNode.class,
            org.objectweb.asm.tree.analysis.Analyzer.class,
            org.objectweb.asm.util.Printer.class);

    private EngineJvm() {}

    /** The words that start a main class of ours. Later options override earlier ones. */
    public static List<String> command(List<String> jvmOptions, String classPath, Class<?> mainClass)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(HostJvm.current().java().toString());
        command.addAll(options(jvmOptions));
        command.addAll(List.of("-cp", classPath, mainClass.getName()));
        return command;
    }

    /** The options of a JVM that hosts our engines, followed by some that override them. */
    public static List<String> options(List<String> jvmOptions) throws IOException {
        List<String> options = new ArrayList<>(standardOptions(jvmOptions));
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (option.startsWith("-XX:SharedArchiveFile=")) {
                options.addAll(List.of(option, "-Xlog:disable"));
            }
        }
        options.addAll(jvmOptions);
        return options;
    }

    /** Where the engines were loaded from. The property java.class.path need not say: a test runner has its own. */
    public static String engineClassPath() {
        return LANDMARKS.stream().map(EngineJvm::location).distinct().collect(Collectors.joining(File.pathSeparator));
    }

    private static String location(Class<?> landmark) {
        try {
            return Path.of(landmark.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException("cannot tell where " + landmark + " was loaded from", e);
        }
    }

    private static List<String> standardOptions(List<String> jvmOptions) throws IOException {
        // HotSpot refuses to start with two collectors, so the user's replaces ours.
        boolean collectorChosen = namesACollector(jvmOptions);
        return optionsIn("engine.options").stream()
                .filter(option -> !(collectorChosen && choosesCollector(option)))
                .toList();
    }

    /** What to add for a JVM in which our JIT is off. */
    public static List<String> interpreterOptions() throws IOException {
        return optionsIn("interpreter.options");
    }

    /** What to add for a JVM in which it is on. */
    public static List<String> mixedOptions() throws IOException {
        return optionsIn("mixed.options");
    }

    private static List<String> optionsIn(String resource) throws IOException {
        try (InputStream in = Objects.requireNonNull(EngineJvm.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        }
    }

    static boolean namesACollector(List<String> jvmOptions) {
        return jvmOptions.stream().anyMatch(EngineJvm::choosesCollector);
    }

    private static boolean choosesCollector(String option) {
        return option.startsWith("-XX:+Use") && option.endsWith("GC");
    }
}
