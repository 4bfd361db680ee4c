package dev.unstack.translator;

import dev.unstack.translator.assemble.IrAssembler;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.CompiledSource;
import dev.unstack.translator.classfile.SourceCompiler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the classes in each kind of input. As on a class path, the first class of a name hides any later one. */
final class Inputs {
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, byte[]> inMemory = new HashMap<>();
    private final List<Path> containers = new ArrayList<>();
    private final List<Path> libraries;

    Inputs(List<Path> inputs, List<Path> libraries) {
        this.libraries = new ArrayList<>(libraries);
        for (Path input : inputs) {
            add(input);
        }
    }

    Set<String> names() {
        return names;
    }

    /** The classes that came from single files. */
    Map<String, byte[]> inMemory() {
        return inMemory;
    }

    /** Where the other classes are: the jars and folders among the inputs, and then the libraries. */
    List<Path> searchPath() {
        List<Path> path = new ArrayList<>(containers);
        path.addAll(libraries);
        return path;
    }

    private void add(Path input) {
        if (!Files.exists(input)) {
            throw new BadInputException(input + ": no such file or folder");
        }
        String name = Files.isDirectory(input) ? "" : input.toString();
        if (name.endsWith(".java")) {
            addSource(input);
        } else if (name.endsWith(".class")) {
            addClassFile(input);
        } else if (name.endsWith(".ir")) {
            addIrText(input);
        } else {
            addContainer(input);
        }
    }

    private void addSource(Path file) {
        CompiledSource source = SourceCompiler.compile(file, searchPath());
        for (String name : source.classNames()) {
            addClass(name, Objects.requireNonNull(source.read(name)));
        }
    }

    /** If the file stands where its package says, its neighbours serve as a library. */
    private void addClassFile(Path path) {
        ClassFile file = ClassPath.readClassFile(path);
        addClass(file.name(), file.bytes());
        String location = path.toAbsolutePath().normalize().toString();
        String tail = file.name().replace("/", path.getFileSystem().getSeparator()) + ".class";
        if (location.endsWith(tail)) {
            libraries.add(path.getFileSystem().getPath(location.substring(0, location.length() - tail.length())));
        }
    }

    private void addIrText(Path file) {
        try (ClassPath others = ClassPath.of(searchPath())) {
            IrAssembler.compile(file, ClassHierarchy.of(others)).forEach(this::addClass);
        }
    }

    private void addContainer(Path container) {
        List<String> found = ClassPath.classNamesIn(container);
        if (found.isEmpty()) {
            throw new BadInputException(container
                    + ": no classes found; expected a .java, .class or .ir file, a jar, or a folder of class files");
        }
        containers.add(container);
        names.addAll(found);
    }

    private void addClass(String name, byte[] bytes) {
        if (names.add(name)) {
            inMemory.put(name, bytes);
        }
    }
}
