package dev.unstack.translator.classfile;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a source file in memory with the JDK's compiler, keeping line and variable names. */
public final class SourceCompiler {
    /** The largest source file that is read. */
    public static final int MAX_SOURCE_BYTES = 16 << 20;

    private static final int ERRORS_SHOWN = 5;
    private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-Xlint:none");

    /** From this JDK, a program in source may use the files around it (JEP 458). */
    private static final int FIRST_WITH_SOURCE_TREES = 22;

    private final Path file;
    private final List<Path> classPath;
    private final List<String> options = new ArrayList<>(OPTIONS);
    private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();

    private SourceCompiler(Path file, List<Path> classPath, List<String> moreOptions) {
        this.file = file;
        this.classPath = classPath;
        options.addAll(moreOptions);
    }

    /**
     * Compiles a UTF-8 file against the given folders and jars.
     *
     * @throws BadInputException naming the file, if it cannot be read or does not compile
     */
    public static CompiledSource compile(Path file, List<Path> classPath) {
        return compile(file, read(file), classPath);
    }

    /** Compiles text as if it stood in the given file, which need not exist. */
    public static CompiledSource compile(Path file, String text, List<Path> classPath) {
        return new SourceCompiler(file, classPath, List.of()).run(text, false);
    }

    /**
     * Compiles a file as {@code java} does when it is given one to run. A script's first line is skipped, and where
     * the JDK allows it, the other sources that the file needs are found from the root of its package.
     *
     * @param options options of {@code javac}, such as {@code --add-exports}
     * @throws BadInputException naming the file, if it cannot be read or does not compile
     */
    public static CompiledSource compileProgram(Path file, List<Path> classPath, List<String> options) {
        String text = read(file);
        boolean isScript = text.startsWith("#!") && !file.toString().endsWith(".java");
        return new SourceCompiler(file, classPath, options)
                .run(
                        isScript ? "//" + text : text,
                        !isScript && Runtime.version().feature() >= FIRST_WITH_SOURCE_TREES);
    }

    private CompiledSource run(String text, boolean seesTree) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadInputException(file + ": this Java runtime has no compiler; use a full JDK");
        }
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            var output = new MemoryOutput(files);
            List<JavaFileObject> sources = new ArrayList<>(List.of(new Source(file, text)));
            JavacTask task = newTask(compiler, output, sources);
            List<String> declared = topLevelClasses(task.parse().iterator().next());
            refuseErrors();
            if (declared.isEmpty()) {
                throw new BadInputException(file + ": declares no class");
            }
            SourceTree tree = seesTree ? SourceTree.around(file, declared.get(0)) : null;
            if (tree != null) {
                files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(tree.root()));
                files.getJavaFileObjectsFromPaths(tree.moduleDeclaration()).forEach(sources::add);
                options.add("-Xprefer:source");
                task = newTask(compiler, output, sources);
            }
            task.generate();
            refuseErrors();
            if (tree != null) {
                compileNamed(compiler, output, tree);
            }
            return new CompiledSource(
                    mainClass(declared, output.classes), output.classes, tree == null ? null : tree.root());
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be compiled: " + e.getMessage(), e);
        }
    }

    private JavacTask newTask(JavaCompiler compiler, MemoryOutput output, Iterable<? extends JavaFileObject> sources) {
        try {
            return (JavacTask) compiler.getTask(Writer.nullWriter(), output, diagnostics, options, null, sources);
        } catch (IllegalArgumentException badOption) {
            throw new BadInputException(file + ": cannot be compiled: " + badOption.getMessage(), badOption);
        }
    }

    /** Adds what reflection may load. A file that does not compile is left out: the program may never ask for it. */
    private void compileNamed(JavaCompiler compiler, MemoryOutput output, SourceTree tree) throws IOException {
        for (Path next = tree.nextNamedBy(output.classes); next != null; next = tree.nextNamedBy(output.classes)) {
            newTask(compiler, output, output.sourceAt(next)).generate();
        }
    }

    private static String read(Path file) {
        try {
            if (Files.size(file) > MAX_SOURCE_BYTES) {
                throw new BadInputException(
                        file + ": larger than the limit of " + (MAX_SOURCE_BYTES >> 20) + " MiB for a source");
            }
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such file", e);
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text; save it in that encoding", e);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static List<String> topLevelClasses(CompilationUnitTree unit) {
        Tree packageName = unit.getPackageName();
        String prefix = packageName == null ? "" : packageName.toString().replace('.', '/') + "/";
        List<String> names = new ArrayList<>();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type) {
                names.add(prefix + type.getSimpleName());
            }
        }
        return names;
    }

    /** The first class, as for {@code java}; if that has no main method, the one the file names. */
    private String mainClass(List<String> declared, Map<String, byte[]> classes) {
        for (String name : declared) {
            byte[] bytes = classes.get(name);
            boolean isCandidate =
                    name.equals(declared.get(0)) || file.endsWith(name.substring(name.lastIndexOf('/') + 1) + ".java");
            if (isCandidate && bytes != null && hasMain(ClassFile.parseTrusted(bytes))) {
                return name;
            }
        }
        return declared.get(0);
    }

    private static boolean hasMain(ClassFile file) {
        return file.methods().stream().anyMatch(method -> method.name().equals("main"));
    }

    private void refuseErrors() {
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                String line = diagnostic.getLineNumber() > 0 ? ":" + diagnostic.getLineNumber() : "";
                JavaFileObject source = diagnostic.getSource();
                String place = source == null || source instanceof Source ? file.toString() : source.getName();
                errors.add(place + line + ": " + diagnostic.getMessage(Locale.ROOT));
            }
        }
        if (!errors.isEmpty()) {
            String shown = String.join("\n", errors.subList(0, Math.min(errors.size(), ERRORS_SHOWN)));
            int hidden = errors.size() - ERRORS_SHOWN;
            throw new BadInputException(
                    file + " does not compile\n" + shown + (hidden > 0 ? "\nand " + hidden + " more" : ""));
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(Path file, String text) {
            super(file.toUri(), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** As with {@code java File.java}, a public class need not be named after its file. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    private static final class MemoryOutput extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final Map<String, byte[]> classes = new HashMap<>();

        MemoryOutput(StandardJavaFileManager files) {
            super(files);
        }

        Iterable<? extends JavaFileObject> sourceAt(Path path) {
            return fileManager.getJavaFileObjects(path);
        }

        /** The sources of a module must lie on the source path. */
        @Override
        public boolean contains(Location location, FileObject object) throws IOException {
            return object instanceof Source
                    ? location == StandardLocation.SOURCE_PATH
                    : super.contains(location, object);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.putIfAbsent(className.replace('.', '/'), toByteArray());
                        }
                    };
                }
            };
        }
    }
}
