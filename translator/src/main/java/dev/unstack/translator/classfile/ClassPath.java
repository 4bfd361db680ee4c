package dev.unstack.translator.classfile;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Folders and jars, searched in order as {@code java} searches its class path.
 *
 * <p>An entry that does not exist is skipped, as {@code java} skips it. A jar that exists but
 * cannot be read is refused, where {@code java} would only say later that some class is missing.
 */
public final class ClassPath implements ClassSource, Closeable {
    /** The largest class file that is read. The largest in the JDK is over 200 times smaller. */
    public static final int MAX_CLASS_BYTES = 64 << 20;

    private static final String JRT = "jrt:/";

    /** A class file, with the folder or jar that it came from. */
    public static final class Found {
        private final byte[] bytes;
        private final ClassPathEntry entry;
        private final String internalName;

        private Found(byte[] bytes, ClassPathEntry entry, String internalName) {
            this.bytes = bytes;
            this.entry = entry;
            this.internalName = internalName;
        }

        /** {@return the contents of the file} */
        public byte[] bytes() {
            return bytes;
        }

        /** The folder or jar, as the code source of the class names it. */
        public URL location() {
            return entry.location();
        }

        /** {@return the manifest of the jar that holds the file, or null} */
        public @Nullable Manifest manifest() {
            return entry.manifest();
        }

        /** {@return who has signed the file, or null if nobody has} */
        public CodeSigner @Nullable [] signers() {
            return entry.signersOf(internalName + ".class");
        }

        /** The class file, as a message to the user names it. */
        public String describe() {
            return entry.describe(internalName + ".class");
        }
    }

    private final List<ClassPathEntry> entries = new ArrayList<>();

    /** How many of the entries, from the first, hold the code of modules. */
    private int moduleEntries;

    private ClassPath() {}

    /**
     * Opens folders and jars, and all that their manifests name under {@code Class-Path}.
     *
     * @throws BadInputException if a jar is damaged
     */
    public static ClassPath of(List<Path> paths) {
        return behindModules(List.of(), paths);
    }

    /**
     * Opens a class path that is searched after the folders and jars of some modules. Those give classes, but are not
     * among the {@link #entries}, since a module may keep its resources to itself.
     *
     * @throws BadInputException if a jar is damaged
     */
    public static ClassPath behindModules(List<Path> modules, List<Path> paths) {
        var classPath = new ClassPath();
        try {
            for (Path module : modules) {
                ClassPathEntry entry = ClassPathEntry.open(module);
                if (entry != null) {
                    classPath.entries.add(entry);
                    classPath.moduleEntries++;
                }
            }
            classPath.open(paths);
        } catch (BadInputException e) {
            classPath.close();
            throw e;
        }
        return classPath;
    }

    /** Opens a class path written as for {@code java -cp}. An entry may also be {@code jrt:/MODULE}. */
    public static ClassPath parse(String text) {
        return of(expand(text));
    }

    /** The paths that a class path names, with each {@code dir/*} replaced by its jars. */
    public static List<Path> expand(String text) {
        List<Path> paths = new ArrayList<>();
        for (int start = 0; start <= text.length(); ) {
            int from = text.startsWith(JRT, start) ? start + JRT.length() : start;
            int separator = text.indexOf(File.pathSeparatorChar, from);
            int end = separator < 0 ? text.length() : separator;
            expandEntry(text.substring(start, end), paths);
            start = end + 1;
        }
        return paths;
    }

    private static void expandEntry(String entry, List<Path> paths) {
        try {
            if (entry.startsWith(JRT)) {
                paths.add(jdkModule(entry.substring(JRT.length())));
            } else if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
                addJars(Path.of(entry.substring(0, entry.length() - 1)), paths);
            } else {
                paths.add(Path.of(entry.isEmpty() ? "." : entry));
            }
        } catch (InvalidPathException | IOException e) {
            throw new BadInputException(entry + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static Path jdkModule(String module) {
        Path root = FileSystems.getFileSystem(URI.create(JRT)).getPath("/modules", module);
        if (root.getNameCount() != 2 || !Files.isDirectory(root)) {
            throw new BadInputException(JRT + module + ": this JDK has no such module");
        }
        return root;
    }

    /** The jars stay in the order of the directory, since that is the order {@code java} uses. */
    private static void addJars(Path folder, List<Path> paths) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                if (file.toString().endsWith(".jar") || file.toString().endsWith(".JAR")) {
                    paths.add(file);
                }
            }
        }
    }

    private void open(List<Path> paths) {
        Deque<Path> pending = new ArrayDeque<>(paths);
        Set<Path> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Path path = pending.removeFirst();
            boolean isNew = seen.add(path.toAbsolutePath().normalize());
            ClassPathEntry entry = isNew ? ClassPathEntry.open(path) : null;
            if (entry != null) {
                entries.add(entry);
                List<Path> dependencies = entry.dependencies();
                for (int i = dependencies.size() - 1; i >= 0; i--) {
                    pending.addFirst(dependencies.get(i));
                }
            }
        }
    }

    /** The folders and jars of the class path, in the order in which they are searched. */
    public List<Path> entries() {
        List<Path> paths = new ArrayList<>();
        for (ClassPathEntry entry : entries.subList(moduleEntries, entries.size())) {
            paths.add(entry.path());
        }
        return paths;
    }

    /** The name of every class, sorted. Module descriptors are not classes. */
    public List<String> classNames() {
        return classNames(entries);
    }

    /**
     * The name of every class in one folder or jar, sorted, leaving out what its manifest adds to a class path.
     *
     * @throws BadInputException if the jar is damaged
     */
    public static List<String> classNamesIn(Path folderOrJar) {
        ClassPathEntry entry = ClassPathEntry.open(folderOrJar);
        if (entry == null) {
            return List.of();
        }
        try {
            return classNames(List.of(entry));
        } finally {
            entry.close();
        }
    }

    private static List<String> classNames(List<ClassPathEntry> entries) {
        Set<String> names = new TreeSet<>();
        for (ClassPathEntry entry : entries) {
            for (String file : entry.fileNames()) {
                boolean isClass = file.endsWith(".class") && !file.endsWith("module-info.class");
                if (isClass && !file.startsWith("META-INF/")) {
                    names.add(file.substring(0, file.length() - ".class".length()));
                }
            }
        }
        return List.copyOf(names);
    }

    /**
     * The first class file of this name.
     *
     * @throws BadInputException if it cannot be read, or is larger than {@link #MAX_CLASS_BYTES}
     */
    public @Nullable Found find(String internalName) {
        // Such a name would reach outside a folder, and no class has it.
        if (internalName.startsWith("/") || internalName.contains("../")) {
            return null;
        }
        String fileName = internalName + ".class";
        for (ClassPathEntry entry : entries) {
            byte[] bytes = entry.read(fileName);
            if (bytes != null) {
                return new Found(bytes, entry, internalName);
            }
        }
        return null;
    }

    @Override
    public byte @Nullable [] read(String internalName) {
        Found found = find(internalName);
        return found == null ? null : found.bytes();
    }

    /**
     * {@return the class file in a stream} A jar can lie about sizes, so the limit is put on what is actually read.
     *
     * @throws BadInputException naming the place, if it is larger than {@link #MAX_CLASS_BYTES}
     */
    public static byte[] readClassBytes(InputStream in, String place) throws IOException {
        byte[] bytes = in.readNBytes(MAX_CLASS_BYTES + 1);
        if (bytes.length > MAX_CLASS_BYTES) {
            throw new BadInputException(
                    place + ": larger than the limit of " + (MAX_CLASS_BYTES >> 20) + " MiB for a class");
        }
        return bytes;
    }

    /**
     * Reads one class file by its path.
     *
     * @throws BadInputException naming the file, if it is missing, too large or malformed
     */
    public static ClassFile readClassFile(Path file) {
        Path absolute = file.toAbsolutePath();
        Path folder = absolute.getParent();
        byte[] bytes = folder == null
                ? null
                : new FolderEntry(folder).read(absolute.getFileName().toString());
        if (bytes == null) {
            throw new BadInputException(file + ": no such file");
        }
        try {
            return ClassFile.parse(bytes);
        } catch (MalformedClassException e) {
            throw new MalformedClassException(e.kind(), file + ": " + e.getMessage());
        }
    }

    @Override
    public void close() {
        for (ClassPathEntry entry : entries) {
            entry.close();
        }
    }
}
