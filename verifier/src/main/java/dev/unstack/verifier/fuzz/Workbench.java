package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.run.ScratchFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A user's program while it is being shrunk. Each version of its classes is laid out in a scratch folder, in front of
 * its original class path's resources, so that our engines and a real JVM can both run it. The original is only read.
 */
public final class Workbench implements AutoCloseable {
    private final ScratchFolder scratch = new ScratchFolder();
    private final List<FileSystem> jars = new ArrayList<>();
    private final Map<String, byte[]> originals = new TreeMap<>();
    private final Map<String, Path> resources = new TreeMap<>();
    private final Path folder = scratch.path().resolve("classes");
    private ClassFiles laidOut = new ClassFiles(Map.of());

    /** Reads every class of a class path. Resources are only listed, until {@link #layOutResources} is called. */
    public Workbench(List<Path> entries) throws IOException {
        Files.createDirectory(folder);
        try (ClassPath original = ClassPath.of(entries)) {
            for (String name : original.classNames()) {
                readClass(original, name);
            }
            for (Path entry : original.entries()) {
                listResources(entry);
            }
        }
    }

    /** A folder on the class path may hold files that no loader would take: damaged, or under another name. */
    private void readClass(ClassPath original, String name) {
        try {
            byte[] bytes = original.read(name);
            if (bytes != null && ClassFile.parse(bytes).name().equals(name)) {
                originals.put(name, bytes);
            }
        } catch (BadInputException notLoadable) {
            originals.remove(name);
        }
    }

    private void listResources(Path entry) throws IOException {
        if (!Files.exists(entry)) {
            return;
        }
        Path top = entry;
        if (!Files.isDirectory(entry)) {
            jars.add(FileSystems.newFileSystem(entry));
            top = jars.get(jars.size() - 1).getPath("/");
        }
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = top.relativize(file).toString();
                if (!name.endsWith(".class") && folder.resolve(name).normalize().startsWith(folder)) {
                    resources.putIfAbsent(name, file);
                }
            }
        }
    }

    public ClassFiles classes() {
        return new ClassFiles(originals);
    }

    /** The resources that are laid out, by their names on the class path. */
    public Map<String, Path> resources() {
        Map<String, Path> present = new TreeMap<>(resources);
        present.keySet().removeIf(name -> !Files.exists(folder.resolve(name)));
        return present;
    }

    public void layOutResources() throws IOException {
        copy(List.copyOf(resources.keySet()));
    }

    private void copy(List<String> names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.copy(resources.get(name), folder.resolve(name));
        }
    }

    /** Takes away the resources without which a test still passes: all at once, or else half by half. */
    public void dropResources(BooleanSupplier stillDiffers) throws IOException {
        drop(List.copyOf(resources().keySet()), stillDiffers);
    }

    private void drop(List<String> names, BooleanSupplier stillDiffers) throws IOException {
        for (String name : names) {
            Files.delete(folder.resolve(name));
        }
        if (!names.isEmpty() && !stillDiffers.getAsBoolean()) {
            copy(names);
            if (names.size() > 1) {
                drop(names.subList(0, names.size() / 2), stillDiffers);
                drop(names.subList(names.size() / 2, names.size()), stillDiffers);
            }
        }
    }

    /** Makes the folder hold exactly these classes, by changing only the files that differ. */
    public Path layOut(ClassFiles classes) {
        try {
            Map<String, byte[]> changed = new HashMap<>();
            for (String name : classes.names()) {
                if (!Arrays.equals(classes.get(name), laidOut.read(name))) {
                    changed.put(name, classes.get(name));
                }
            }
            for (String name : laidOut.without(classes.names()).names()) {
                Files.delete(folder.resolve(name + ".class"));
            }
            new ClassFiles(changed).writeTo(folder);
            laidOut = classes;
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {

        for (FileSystem jar : jars) {
            jar.close();
        }
        scratch.close();
    }
}
