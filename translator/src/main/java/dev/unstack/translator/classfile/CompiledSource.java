package dev.unstack.translator.classfile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The classes of a source file, held in memory. */
public final class CompiledSource implements ClassSource {
    private final String mainClass;
    private final SortedMap<String, byte[]> classes;
    private final @Nullable Path sourceRoot;

    CompiledSource(String mainClass, Map<String, byte[]> classes, @Nullable Path sourceRoot) {
        this.sourceRoot = sourceRoot;
        this.mainClass = mainClass;
        this.classes = new TreeMap<>(classes);
    }

    /** The internal name of the class to launch. */
    public String mainClass() {
        return mainClass;
    }

    /** {@return the folder in which other sources were looked for, and resources are to be found, or null} */
    public @Nullable Path sourceRoot() {
        return sourceRoot;
    }

    /** The internal name of every class, sorted. */
    public List<String> classNames() {
        return List.copyOf(classes.keySet());
    }

    @Override
    public byte @Nullable [] read(String internalName) {
        return classes.get(internalName);
    }

    /** Lays the classes out in a folder, which can then stand on a class path. */
    public void writeTo(Path folder) throws IOException {
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            Files.createDirectories(folder.resolve(ClassFile.packageOf(entry.getKey())));
            Files.write(folder.resolve(entry.getKey() + ".class"), entry.getValue());
        }
    }
}
