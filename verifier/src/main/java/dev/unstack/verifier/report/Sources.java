package dev.unstack.verifier.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.verifier.report.ReportData.Row;
import dev.unstack.verifier.run.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Finds the source of a program's methods: in the file that was named, beside the class files, where Maven keeps it,
 * or in {@code name-sources.jar} beside {@code name.jar}.
 */
final class Sources {
    /** Lines without code are shown in gaps up to this long. A constructor's code may lie all over its file. */
    private static final int MAX_GAP = 8;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Program program;
    private final Map<String, List<String>> files = new HashMap<>();

    Sources(Program program) {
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
        return files.computeIfAbsent(folder.isEmpty() ? fileName : folder + "/" + fileName, path -> {
            try {
                String text = new String(find(path, fileName), UTF_8);
                return text.replace(BYTE_ORDER_MARK, "").lines().toList();
            } catch (IOException unreadable) {
                return List.of(); // the page says that it has no source
            }
        });
    }

    private byte[] find(String path, String fileName) throws IOException {
        Path named = program.sourceFile();
        if (named != null && named.endsWith(fileName)) {
            return Files.readAllBytes(named);
        }
        for (Path entry : program.classPath()) {
            for (String root : List.of(".", "../../src/main/java", "../../src/test/java")) {
                if (Files.isRegularFile(entry.resolve(root).resolve(path))) {
                    return Files.readAllBytes(entry.resolve(root).resolve(path));
                }
            }
            Path jar = Path.of(entry.toString().replaceFirst("\\.jar$", "-sources.jar"));
            if (Files.isRegularFile(jar)) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    ZipEntry source = zip.getEntry(path);
                    if (source != null) {
                        return zip.getInputStream(source).readNBytes(SourceCompiler.MAX_SOURCE_BYTES);
                    }
                }
            }
        }
        return new byte[0];
    }
}
