package dev.unstack.verifier.cli;

import dev.unstack.regvm.launch.ModuleOptions;
import dev.unstack.translator.assemble.IrAssembler;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.CompiledSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.verifier.run.JavaOption;
import dev.unstack.verifier.run.Program;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ResolvedModule;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns each of the ways to name a program into a {@link Program}. */
final class ProgramResolver {
    private final JavaArguments arguments;

    private ProgramResolver(JavaArguments arguments) {
        this.arguments = arguments;
    }

    static Program resolve(JavaArguments arguments) throws IOException {
        String name = arguments.programName();
        if (name == null) {
            throw new BadInputException(
                    "name a program: a main class, -jar FILE, -m MODULE, File.java, File.class or File.ir");
        }
        Program program = new ProgramResolver(arguments).resolve(name);
        // Malformed options and missing modules are refused now, and not by each engine.
        program.options().stackSize();
        program.options().modules(program.mainModule()).codePath();
        return program;
    }

    private Program resolve(String name) throws IOException {
        if (arguments.has(JavaOption.JAR)) {
            return fromJar(Path.of(name));
        } else if (arguments.has(JavaOption.MODULE)) {
            return fromModule(name);
        } else if (name.endsWith(".java") || arguments.has(JavaOption.SOURCE)) {
            return fromSource(Path.of(name));
        } else if (name.endsWith(".ir")) {
            return fromIrText(Path.of(name));
        } else if (name.endsWith(".class")) {
            return fromClassFile(Path.of(name));
        } else if (name.endsWith(".jar") && Files.isRegularFile(Path.of(name))) {
            throw new BadInputException(name + ": to run a jar, write -jar before it");
        } else if (name.indexOf('.', name.lastIndexOf('/') + 1) > 0 && Files.isRegularFile(Path.of(name))) {
            throw new BadInputException(name + ": the name of a program's file must end in .java, .class or .ir");
        }
        return program(arguments.classPathOr(List.of(Path.of("."))), name, null);
    }

    private Program program(List<Path> classPath, String mainClass, @Nullable Path source) {
        return new Program(
                classPath,
                null,
                mainClass.replace('/', '.'),
                arguments.programArguments(),
                arguments.javaOptions().words(),
                source,
                arguments.has(JavaOption.JAR),
                arguments.has(JavaOption.JDK));
    }

    /** As with {@code java -jar}, the jar and what its manifest names are the whole class path. */
    private Program fromJar(Path jar) {
        return program(List.of(jar), JarManifest.of(jar).mainClass(), null);
    }

    /** The name is {@code MODULE/CLASS}, or only the module's if it declares its main class. */
    private Program fromModule(String name) {
        int slash = name.indexOf('/');
        String module = slash < 0 ? name : name.substring(0, slash);
        if (ModuleOptions.isOfJdk(module)) {
            throw new BadInputException(module + " is a module of the JDK, not of the program");
        }
        ResolvedModule resolved = arguments
                .javaOptions()
                .modules(module)
                .resolve()
                .findModule(module)
                .orElseThrow(() -> new BadInputException("there is no module " + module));
        String mainClass = slash >= 0
                ? name.substring(slash + 1)
                : resolved.reference()
                        .descriptor()
                        .mainClass()
                        .orElseThrow(() -> new BadInputException(
                                "module " + module + " declares no main class; write -m " + module + "/CLASS"));
        return inModule(module, mainClass, null);
    }

    /** As on {@code java}, the current folder is not on the class path of a module. */
    private Program inModule(String module, String mainClass, @Nullable Path source) {
        return new Program(
                arguments.classPathOr(List.of()),
                module,
                mainClass.replace('/', '.'),
                arguments.programArguments(),
                arguments.javaOptions().words(),
                source,
                false,
                arguments.has(JavaOption.JDK));
    }

    private Program fromSource(Path file) throws IOException {
        List<Path> libraries = arguments.classPathOr(List.of(Path.of(".")));
        List<String> options = arguments.javaOptions().forCompiler(arguments.valueOf(JavaOption.SOURCE));
        CompiledSource source = SourceCompiler.compileProgram(file, libraries, options);
        Path folder = layOut(source, source.classNames());
        // The program's resources lie among its sources.
        Path root = source.sourceRoot();
        byte[] declaration = source.read("module-info");
        if (declaration == null) {
            List<Path> own = root == null ? List.of(folder) : List.of(folder, root);
            return program(prepend(own, libraries), source.mainClass(), file);
        }
        String module = ModuleDescriptor.read(ByteBuffer.wrap(declaration)).name();
        String others = arguments.valueOf(JavaOption.MODULE_PATH);
        return inModule(module, source.mainClass(), file)
                .withJavaOptions(List.of(
                        "--module-path=" + folder + (others == null ? "" : File.pathSeparator + others),
                        "--patch-module=" + module + "=" + root));
    }

    /** The first class that has a {@code main} method is the one to launch. */
    private Program fromIrText(Path file) throws IOException {
        List<Path> libraries = arguments.classPathOr(List.of(Path.of(".")));
        Map<String, byte[]> classes;
        try (ClassPath classPath = ClassPath.of(libraries)) {
            classes = IrAssembler.compile(file, ClassHierarchy.of(classPath));
        }
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            if (ClassFile.parse(entry.getValue()).method("main", "([Ljava/lang/String;)V") != null) {
                Path folder = layOut(classes::get, List.copyOf(classes.keySet()));
                return program(prepend(List.of(folder), libraries), entry.getKey(), file);
            }
        }
        throw new BadInputException(file + ": none of its classes has a main method");
    }

    /** The class's neighbours are found from the root of its package. */
    private Program fromClassFile(Path file) throws IOException {
        ClassFile main = ClassPath.readClassFile(file);
        Path absolute = file.toAbsolutePath().normalize();
        Path expected = Path.of(main.name() + ".class");
        List<Path> roots = absolute.endsWith(expected)
                ? List.of(ancestor(absolute, expected.getNameCount()))
                : List.of(layOut(name -> main.bytes(), List.of(main.name())), ancestor(absolute, 1));
        return program(prepend(roots, arguments.classPathOr(List.of())), main.name(), null);
    }

    private static Path ancestor(Path path, int generations) {
        return generations == 0 ? path : ancestor(Objects.requireNonNull(path.getParent()), generations - 1);
    }

    private static List<Path> prepend(List<Path> first, List<Path> rest) {
        List<Path> paths = new ArrayList<>(first);
        paths.addAll(rest);
        return paths;
    }

    /** Writes classes to a folder that lasts until the JVM ends, since a guest's shutdown hook may still load some. */
    private static Path layOut(ClassSource source, List<String> classNames) throws IOException {
        Path folder = Files.createTempDirectory("unstack");
        folder.toFile().deleteOnExit();
        for (String name : classNames) {
            Path file = folder;
            for (Path part : Path.of(name + ".class")) {
                Files.createDirectories(file);
                file = file.resolve(part);
                file.toFile().deleteOnExit();
            }
            Files.write(file, Objects.requireNonNull(source.read(name)));
        }
        return folder;
    }
}
