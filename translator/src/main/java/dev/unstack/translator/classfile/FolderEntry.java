package dev.unstack.translator.classfile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of class files, or a module of the JDK seen as one. */
final class FolderEntry extends ClassPathEntry {
    FolderEntry(Path path) {
        super(path);
    }

    @Override
    @Nullable
    InputStream openFile(String fileName) throws IOException {
        try {
            Path file = path().resolve(fileName);
            return Files.isRegularFile(file) ? Files.newInputStream(file) : null;
        } catch (InvalidPathException e) {
            return null; // No file can have this name.
        }
    }

    @Override
    List<String> fileNames() {
        String separator = path().getFileSystem().getSeparator();
        try (Stream<Path> files = Files.walk(path(), FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> path().relativize(file).toString().replace(separator, "/"))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(path() + ": cannot be listed: " + e.getMessage(), e);
        }
    }

    @Override
    String describe(String fileName) {
        return path() + path().getFileSystem().getSeparator() + fileName;
    }
}
