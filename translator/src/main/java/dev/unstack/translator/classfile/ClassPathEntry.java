package dev.unstack.translator.classfile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.util.List;
import java.util.Locale;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** One folder or jar of a class path. File names within it are separated by slashes. */
abstract sealed class ClassPathEntry permits FolderEntry, JarFileEntry {
    private final Path path;
    private volatile @Nullable URL location;

    ClassPathEntry(Path path) {
        this.path = path;
    }

    /** Null for what {@code java} ignores: a missing file, or one that is not meant to be a jar. */
    static @Nullable ClassPathEntry open(Path path) {
        if (Files.isDirectory(path)) {
            return new FolderEntry(path);
        }
        if (!Files.isRegularFile(path)) {
            return null;
        }
        try {
            return JarFileEntry.openJar(path);
        } catch (IOException e) {
            String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
            // macOS leaves a file ._NAME of metadata beside each file that it copies or archives.
            if ((name.endsWith(".jar") || name.endsWith(".zip")) && !name.startsWith("._")) {
                throw new BadInputException(path + ": not a readable jar: " + e.getMessage(), e);
            }
            return null;
        }
    }

    final Path path() {
        return path;
    }

    final URL location() {
        URL known = location;
        if (known == null) {
            try {
                boolean isFile = path.getFileSystem().equals(FileSystems.getDefault());
                known = (isFile ? path.toFile().getCanonicalFile().toURI() : path.toUri()).toURL();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            location = known;
        }
        return known;
    }

    /** The contents of a file, or null if there is none of this name. */
    final byte @Nullable [] read(String fileName) {
        try (InputStream in = openFile(fileName)) {
            return in == null ? null : ClassPath.readClassBytes(in, describe(fileName));
        } catch (IOException e) {
            throw new BadInputException(describe(fileName) + ": cannot be read: " + e.getMessage(), e);
        } catch (SecurityException e) {
            throw new BadInputException(describe(fileName) + ": does not match its signature: " + e.getMessage(), e);
        }
    }

    abstract @Nullable InputStream openFile(String fileName) throws IOException;

    abstract List<String> fileNames();

    /** A file of this entry, as a message names it. */
    abstract String describe(String fileName);

    @Nullable
    Manifest manifest() {
        return null;
    }

    /** Who has signed a file. It is known only once the file has been {@link #read}. */
    CodeSigner @Nullable [] signersOf(String fileName) {
        return null;
    }

    /** The entries that are searched straight after this one. */
    List<Path> dependencies() {
        return List.of();
    }

    void close() {}
}
