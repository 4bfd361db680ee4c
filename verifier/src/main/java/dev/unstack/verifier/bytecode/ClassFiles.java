package dev.unstack.verifier.bytecode;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.MethodInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The class files of a program, by internal name. Nobody changes the arrays once they are here. */
public final class ClassFiles implements ClassSource {
    private final NavigableMap<String, byte[]> files;

    public ClassFiles(Map<String, byte[]> files) {
        this.files = new TreeMap<>(files);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(files.keySet());
    }

    @Override
    public byte @Nullable [] read(String internalName) {
        return files.get(internalName);
    }

    public byte[] get(String internalName) {
        return Objects.requireNonNull(files.get(internalName), internalName);
    }

    public ClassFiles with(Map<String, byte[]> replacements) {
        ClassFiles changed = new ClassFiles(files);
        changed.files.putAll(replacements);
        return changed;
    }

    public ClassFiles without(Collection<String> names) {
        ClassFiles changed = new ClassFiles(files);
        names.forEach(changed.files::remove);
        return changed;
    }

    public boolean hasSameBytesAs(ClassFiles other) {
        return files.size() == other.files.size()
                && files.entrySet().stream()
                        .allMatch(file -> Arrays.equals(file.getValue(), other.read(file.getKey())));
    }

    /** The methods that have code. */
    public List<MethodInfo> methods() {
        return files.values().stream()
                .flatMap(bytes -> ClassFile.parse(bytes).methods().stream())
                .filter(method -> method.code() != null)
                .toList();
    }

    public int instructionCount() {
        return methods().stream()
                .mapToInt(method -> method.requireCode().instructionCount())
                .sum();
    }

    public int byteCount() {
        return files.values().stream().mapToInt(bytes -> bytes.length).sum();
    }

    /** Writes the classes into a folder that can go on a class path. */
    public void writeTo(Path folder) throws IOException {
        for (Map.Entry<String, byte[]> entry : files.entrySet()) {
            Path file = folder.resolve(entry.getKey() + ".class").normalize();
            if (!file.startsWith(folder.normalize())) {
                throw new IOException("the class name " + entry.getKey() + " leads out of " + folder);
            }
            Files.createDirectories(file.getParent());
            Files.write(file, entry.getValue());
        }
    }
}
