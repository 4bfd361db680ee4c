package dev.unstack.verifier.tool;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.bytecode.ClassFiles;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOBiConsumer;

/** Reads and writes what goes into a tool and what comes out, as files by their names on the class path. */
public final class Jars {
    private static final String CLASS = ".class";

    private Jars() {}

    public static Map<String, byte[]> filesOf(ClassFiles classes) {
        Map<String, byte[]> files = new TreeMap<>();
        classes.names().forEach(name -> files.put(name + CLASS, classes.get(name)));
        return files;
    }

    public static ClassFiles classesAmong(Map<String, byte[]> files) {
        Map<String, byte[]> classes = new HashMap<>();
        files.forEach((name, bytes) -> {
            if (name.endsWith(CLASS)) {
                classes.put(name.substring(0, name.length() - CLASS.length()), bytes);
            }
        });
        return new ClassFiles(classes);
    }

    public static void write(Map<String, byte[]> files, Path jar) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
    }

    /** Makes one jar of a class path. Of two files with one name it has the first, as a loader would find it. */
    static void merge(List<Path> classPath, Path jar) throws IOException {
        try (ClassPath opened = ClassPath.of(classPath)) {
            List<Path> entries = opened.entries().stream().filter(Files::exists).toList();
            if (entries.size() == 1 && Files.isRegularFile(entries.get(0))) {
                Files.copy(entries.get(0), jar);
                return;
            }
            Set<String> taken = new HashSet<>();
            try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
                out.setLevel(Deflater.BEST_SPEED);
                for (Path entry : entries) {
                    visit(entry, (name, file) -> {
                        if (!describesJar(name)
                                && !file.startsWith(jar.resolveSibling("").toString())
                                && taken.add(name)) {
                            out.putNextEntry(new ZipEntry(name));
                            Files.copy(file, out);
                        }
                    });
                }
            }
        }
    }

    /** A manifest, a signature or a module's descriptor holds for its own jar only. */
    public static boolean describesJar(String name) {
        return name.matches("META-INF/[^/]+\\.(MF|SF|RSA|DSA|EC)|module-info\\.class");
    }

    public static Map<String, byte[]> read(Path jarOrFolder) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        visit(jarOrFolder, (name, file) -> files.put(name, Files.readAllBytes(file)));
        return files;
    }

    private static void visit(Path jarOrFolder, IOBiConsumer<String, Path> visitor) throws IOException {
        try (FileSystem jar = Files.isDirectory(jarOrFolder) ? null : FileSystems.newFileSystem(jarOrFolder)) {
            Path top = jar == null ? jarOrFolder.toRealPath() : jar.getPath("/");
            try (Stream<Path> tree = Files.walk(top)) {
                for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                    visitor.accept(top.relativize(file).toString().replace(File.separatorChar, '/'), file);
                }
            }
        }
    }
}
