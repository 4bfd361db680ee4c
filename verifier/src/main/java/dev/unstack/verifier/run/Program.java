package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.launch.LaunchOptions;
import dev.unstack.regvm.launch.ModuleOptions;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A program as {@code java} would be given it, and all that it takes to start it there or on our engines.
 *
 * @param classPath folders and jars, with wildcards already expanded
 * @param mainModule the module of the main class, if it was named with {@code -m}
 * @param mainClass a binary name, such as {@code com.example.Main}
 * @param javaOptions the words of its {@link JavaOptions}
 * @param sourceFile the source that the classes were compiled from, if the program was named that way
 * @param startsFromJar whether it was named with {@code -jar}, so that the class path is that jar
 * @param executesJdk whether our interpreters execute the JDK's Java code too
 */
public record Program(
        List<Path> classPath,
        @Nullable String mainModule,
        String mainClass,
        List<String> arguments,
        List<String> javaOptions,
        @Nullable Path sourceFile,
        boolean startsFromJar,
        boolean executesJdk) {
    public Program {
        classPath = List.copyOf(classPath);
        arguments = List.copyOf(arguments);
        javaOptions = List.copyOf(javaOptions);
    }

    public static Program of(List<Path> classPath, String mainClass, String... arguments) {
        return new Program(classPath, null, mainClass, List.of(arguments), List.of(), null, false, false);
    }

    /** The same program with other code in place of its {@link #codePath}. It then has no main module. */
    public Program withClassPath(List<Path> entries) {
        List<String> kept = new ArrayList<>();
        for (String word : javaOptions) {
            JavaOption kind = JavaOption.of(word);
            boolean isAboutModules = kind == JavaOption.MODULE_PATH
                    || kind == JavaOption.PATCH_MODULE
                    || kind == JavaOption.MODULE_ACCESS;
            if (mainModule == null || !isAboutModules) {
                kept.add(word);
            }
        }
        return new Program(entries, null, mainClass, arguments, kept, sourceFile, false, executesJdk);
    }

    /** Adds options after those already there, which they override. */
    public Program withJavaOptions(List<String> more) {
        List<String> all = new ArrayList<>(javaOptions);
        all.addAll(more);
        return new Program(classPath, mainModule, mainClass, arguments, all, sourceFile, startsFromJar, executesJdk);
    }

    public JavaOptions options() {
        return new JavaOptions(javaOptions);
    }

    /** The folders and jars of the program's own classes: its class path, after its modules if it starts from one. */
    public List<Path> codePath() {
        List<Path> paths =
                new ArrayList<>(mainModule == null ? List.of() : modules().codePath());
        paths.addAll(classPath);
        return paths;
    }

    /** The current folder and that of the sources are on a source program's class path, and may hold anything. */
    public List<Path> surroundings() {
        if (sourceFile == null) {
            return List.of();
        }
        Path here = Path.of("").toAbsolutePath();
        Path source = sourceFile.toAbsolutePath().normalize();
        return classPath.stream()
                .filter(entry -> {
                    Path folder = entry.toAbsolutePath().normalize();
                    return folder.equals(here) || source.startsWith(folder);
                })
                .toList();
    }

    /** What may be handed to another tool: the code path, without the {@link #surroundings}. */
    public List<Path> ownCodePath() {
        List<Path> paths = new ArrayList<>(codePath());
        paths.removeAll(surroundings());
        return paths;
    }

    /** Opens the classes of the module path and of the class path. */
    public ClassPath openClasses() {
        return ClassPath.behindModules(modules().codePath(), classPath);
    }

    /** The words that start the program on the real JVM: all that follows {@code java}. */
    public List<String> javaWords() {
        List<String> words = new ArrayList<>(javaOptions);
        if (options().valueOf(JavaOption.SYSTEM_LOADER) != null) {
            words.add(0, "-Xshare:off"); // or it warns that it cannot use its archive
        }
        if (startsFromJar) {
            words.addAll(List.of("-jar", classPathText()));
        } else if (mainModule == null) {
            words.addAll(List.of("-cp", classPathText(), mainClass));
        } else {
            words.addAll(List.of("-Djava.class.path=" + classPathText(), "-m", mainModule + "/" + mainClass));
        }
        words.addAll(arguments);
        return words;
    }

    /** The options that the JVM under our engines must be started with. */
    public List<String> hostOptions() {
        return options().forHost();
    }

    /** The options of a VM that runs the program from these classes, which {@link #openClasses} gives. */
    public VmOptions vmOptions(ClassSource classes) {
        JavaOptions options = options();
        String systemLoader = options.valueOf(JavaOption.SYSTEM_LOADER);
        return VmOptions.of(classes)
                .withJdk(executesJdk)
                .withStackSize(options.stackSize())
                .withLaunch(new LaunchOptions(options.assertions(), modules(), systemLoader, properties()));
    }

    private ModuleOptions modules() {
        return options().modules(mainModule);
    }

    private Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        properties.put("java.class.path", classPathText());
        String name = startsFromJar ? classPathText() : mainClass;
        if (mainModule != null) {
            name = mainModule + "/" + mainClass;
            properties.put("jdk.module.main", mainModule);
            properties.put("jdk.module.main.class", mainClass);
        }
        properties.put("sun.java.command", arguments.isEmpty() ? name : name + " " + String.join(" ", arguments));
        String modulePath = options().valueOf(JavaOption.MODULE_PATH);
        if (modulePath != null) {
            properties.put("jdk.module.path", modulePath);
        }
        return properties;
    }

    /** The class path as {@code -cp} takes it. */
    public String classPathText() {
        StringJoiner text = new StringJoiner(File.pathSeparator);
        for (Path entry : classPath) {
            text.add(entry.toString());
        }
        return text.toString();
    }
}
