package dev.unstack.verifier.run.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Questions to the file system about a name itself, not about what a symbolic link there leads to. */
final class Disk {
    static final int OWNER_ALL = 0700;
    static final int OWNER_WRITE = 0200;
    static final int STICKY = 01000;

    private static final int PERMISSIONS = 07777;

    private Disk() {}

    /** Null if there is no such name. */
    static @Nullable BasicFileAttributes attributesOf(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    /** What all hard links of a file have in common, and a folder keeps when it is renamed. */
    static String keyOf(BasicFileAttributes attributes) {
        return String.valueOf(attributes.fileKey());
    }

    static String keyOf(Path path) throws IOException {
        return keyOf(Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
    }

    static int modeOf(Path path) throws IOException {
        return (int) number(path, "unix:mode") & PERMISSIONS;
    }

    static void setMode(Path path, int mode) throws IOException {
        Files.setAttribute(path, "unix:mode", mode);
    }

    static FileTime timeOf(Path path) throws IOException {
        return Files.getLastModifiedTime(path, NOFOLLOW_LINKS);
    }

    static long ownerOf(Path path) throws IOException {
        return number(path, "unix:uid");
    }

    static long groupOf(Path path) throws IOException {
        return number(path, "unix:gid");
    }

    static long deviceOf(Path path) throws IOException {
        return number(path, "unix:dev");
    }

    static long linkCountOf(Path path) throws IOException {
        return number(path, "unix:nlink");
    }

    private static long number(Path path, String attribute) throws IOException {
        return ((Number) Files.getAttribute(path, attribute, NOFOLLOW_LINKS)).longValue();
    }

    /** The names in a folder, sorted. */
    static SortedSet<Path> namesIn(Path folder) throws IOException {
        SortedSet<Path> names = new TreeSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                names.add(entry.getFileName());
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return names;
    }

    /** Gives a file the group and owner of another, as far as the user may. */
    static void copyOwners(Path from, Path to) throws IOException {
        for (String attribute : List.of("unix:gid", "unix:uid")) {
            long id = number(from, attribute);
            try {
                if (id != number(to, attribute)) {
                    Files.setAttribute(to, attribute, (int) id);
                }
            } catch (FileSystemException e) {
                return;
            }
        }
    }

    /** Gives a copy what {@link Files#copy} may leave out or round. */
    static void copyAttributes(Path from, Path to) throws IOException {
        copyOwners(from, to);
        setMode(to, OWNER_ALL);
        Files.setLastModifiedTime(to, timeOf(from));
        setMode(to, modeOf(from));
    }

    /** Deletes a tree of our own, whatever its modes. */
    static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            setMode(path, OWNER_ALL);
            for (Path name : namesIn(path)) {
                deleteTree(path.resolve(name));
            }
        }
        Files.deleteIfExists(path);
    }
}
