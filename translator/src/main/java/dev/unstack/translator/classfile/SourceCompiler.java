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

/** Compiles one source file in memory with the JDK's compiler, keeping line and variable names. */
public final class SourceCompiler {
    /** The largest source file that is read. */
    public static final int MAX_SOURCE_BYTES = 16 << 20;

    private static final int ERRORS_SHOWN = 5;
    private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-Xlint:none");

    private SourceCompiler() {}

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
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadInputException(file + ": this Java runtime has no compiler; use a full JDK");
        }
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            var output = new MemoryOutput(files);
            List<JavaFileObject> sources = List.of(new Source(file, text));
            var task = (JavacTask) compiler.getTask(Writer.nullWriter(), output, diagnostics, OPTIONS, null, sources);
            List<String> declared = topLevelClasses(task.parse().iterator().next());
            refuseErrors(file, diagnostics);
            task.generate();
            refuseErrors(file, diagnostics);
            return new CompiledSource(mainClass(file, declared, output.classes), output.classes);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be compiled: " + e.getMessage(), e);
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
    private static String mainClass(Path file, List<String> declared, Map<String, byte[]> classes) {
        if (declared.isEmpty()) {
            throw new BadInputException(file + ": declares no class");
        }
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

    private static void refuseErrors(Path file, DiagnosticCollector<JavaFileObject> diagnostics) {
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                String line = diagnostic.getLineNumber() > 0 ? ":" + diagnostic.getLineNumber() : "";
                errors.add(file + line + ": " + diagnostic.getMessage(Locale.ROOT));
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

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(className.replace('.', '/'), toByteArray());
                        }
                    };
                }
            };
        }
    }
}
