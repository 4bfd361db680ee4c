package dev.unstack.translator.classfile;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** The sources around the one that a program is started from. */
final class SourceTree {
    private final Path root;
    private final Set<String> searched = new HashSet<>();
    private final Deque<String> named = new ArrayDeque<>();
    private final Set<String> tried = new HashSet<>();

    private SourceTree(Path root) {
        this.root = root;
    }

    /** The tree of a file that declares this class, or null if the file is not in the folder of its package. */
    static @Nullable SourceTree around(Path file, String className) {
        try {
            Path root = file.toAbsolutePath().normalize();
            Path inTree = Path.of(ClassFile.packageOf(className)).resolve(root.getFileName());
            if (!root.endsWith(inTree)) {
                return null;
            }
            for (int i = 0; i < inTree.getNameCount() && root.getParent() != null; i++) {
                root = root.getParent();
            }
            return new SourceTree(root);
        } catch (InvalidPathException e) {
            return null; // No folder can have the package's name.
        }
    }

    Path root() {
        return root;
    }

    /** The file {@code module-info.java}, if there is one. */
    List<Path> moduleDeclaration() {
        Path file = root.resolve("module-info.java");
        return Files.isRegularFile(file) ? List.of(file) : List.of();
    }

    /**
     * A source that is not among these classes, though a string in one of them names it; null once there is no more.
     * Where {@code java} compiles a file when reflection asks for it, we need all classes before the program starts.
     */
    @Nullable
    Path nextNamedBy(Map<String, byte[]> classes) {
        classes.forEach((name, bytes) -> {
            if (searched.add(name)) {
                addNames(ClassFile.parseTrusted(bytes).pool());
            }
        });
        for (String name = named.poll(); name != null; name = named.poll()) {
            var source = new File(root.toFile(), name + ".java");
            if (!classes.containsKey(name) && source.isFile()) {
                return source.toPath();
            }
        }
        return null;
    }

    private void addNames(ConstantPool pool) {
        for (int index = 1; index < pool.size(); index++) {
            if (pool.tag(index) == ConstantPool.STRING
                    && pool.constant(index) instanceof Constant.OfString text
                    && SourceVersion.isName(text.value())) {
                String topLevel = text.value().split("\\$", -1)[0].replace('.', '/');
                if (tried.add(topLevel)) {
                    named.add(topLevel);
                }
            }
        }
    }
}
