package dev.unstack.verifier.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.verifier.report.ReportData.Row;
import dev.unstack.verifier.run.Program;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Finds the source of a program's methods: in the file that was named, beside the class files, where Maven keeps it,
 * or in {@code name-sources.jar} beside {@code name.jar}. A class from a later version in a multi-release jar
 * has the source of that version, or none.
 */
final class Sources {
    /** Lines without code are shown in gaps up to this long. A constructor's code may lie all over its file. */
    private static final int MAX_GAP = 8;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Program program;
    private final ClassPath classes;
    private final Map<String, List<String>> files = new HashMap<>();

    Sources(Program program, ClassPath classes) {
        this.classes = classes;
        this.program = program;
    }

    /** The lines that a method's code stems from, and the one before them, which mostly holds its heading. */
    List<Row> rowsOf(MethodInfo method) {
        List<String> text = linesOf(method.owner());
        NavigableSet<Integer> used = new TreeSet<>();
        Bytecode code = method.requireCode();
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            used.add(code.lineAt(offset));
        }
        used = used.subSet(0, false, text.size(), true);
        List<Integer> shown = new ArrayList<>();
        for (int line : used) {
            Integer previous = used.lower(line);
            int from = previous != null && line - previous <= MAX_GAP ? previous + 1 : Math.max(1, line - 1);
            IntStream.rangeClosed(from, line).forEach(shown::add);
        }
        // Stripping the lines together takes off only the indentation that they share.
        Iterator<String> stripped = shown.stream()
                .map(line -> text.get(line - 1).replace("\t", "    "))
                .collect(Collectors.joining("\n", "", "\n" + " ".repeat(120)))
                .stripIndent()
                .lines()
                .iterator();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < shown.size(); i++) {
            int line = shown.get(i);
            if (i > 0 && shown.get(i - 1) != line - 1) {
                rows.add(Row.remark("..."));
            }
            rows.add(new Row(line, stripped.next(), null, null, line, null, null));
        }
        return rows;
    }

    private List<String> linesOf(ClassFile owner) {
        String fileName = owner.sourceFile();
        // The name comes from the class file, and must not lead the report to some other file.
        if (fileName == null || !fileName.matches("[^/\\\\:\\x00]+\\.\\w+")) {
            return List.of();
        }
        String folder = ClassFile.packageOf(owner.name());
        return files.computeIfAbsent(owner.name(), name -> {
            try {
                Path holder = holderOf(name);
                String path = versionFolder(holder, name) + (folder.isEmpty() ? "" : folder + "/") + fileName;
                String text = new String(find(holder, path, fileName), UTF_8);
                return text.replace(BYTE_ORDER_MARK, "").lines().toList();
            } catch (IOException | URISyntaxException unreadable) {
                return List.of(); // the page says that it has no source
            }
        });
    }

    /** The folder or jar that a class was loaded from. */
    private Path holderOf(String className) throws IOException, URISyntaxException {
        ClassPath.Found found = classes.find(className);
        if (found == null) {
            throw new NoSuchFileException(className);
        }
        return Path.of(found.location().toURI());
    }

    /** Such as {@code META-INF/versions/11/}, or nothing for a class that is not of a later version. */
    private static String versionFolder(Path holder, String className) throws IOException {
        if (!Files.isRegularFile(holder)) {
            return "";
        }
        try (JarFile jar = new JarFile(holder.toFile(), false, ZipFile.OPEN_READ, JarFile.runtimeVersion())) {
            JarEntry entry = jar.getJarEntry(className + ".class");
            return entry == null ? "" : entry.getRealName().replace(entry.getName(), "");
        }
    }

    private byte[] find(Path holder, String path, String fileName) throws IOException {
        Path named = program.sourceFile();
        if (named != null && named.endsWith(fileName)) {
            return Files.readAllBytes(named);
        }
        // Another jar may have another version of the class, so only the holder's own sources count.
        for (Path jar : List.of(Path.of(holder.toString().replaceFirst("\\.jar$", "-sources.jar")), holder)) {
            if (Files.isRegularFile(jar)) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    ZipEntry source = zip.getEntry(path);
                    if (source != null) {
                        return zip.getInputStream(source).readNBytes(SourceCompiler.MAX_SOURCE_BYTES);
                    }
                }
            }
        }
        for (Path entry :
                Stream.concat(Stream.of(holder), program.classPath().stream()).toList()) {
            for (String root : List.of(".", "../../src/main/java", "../../src/test/java")) {
                if (Files.isRegularFile(entry.resolve(root).resolve(path))) {
                    return Files.readAllBytes(entry.resolve(root).resolve(path));
                }
            }
        }
        return new byte[0];
    }
}
