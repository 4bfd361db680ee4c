package dev.unstack.verifier.run.files;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a path of a view lies. It changes nothing.
 *
 * <p>The view has a tree of its own, which mirrors the folders in which names have changed. A private folder stands for
 * a real one, whose names show through until they are <i>claimed</i>. A claimed file is a <i>placeholder</i>, a broken
 * symbolic link that names the real file, so a file is not copied to be moved or deleted. Contents are copied apart
 * from names, by the real file's key, so its hard links stay one file.
 */
final class Overlay {
    static final Path ROOT = Path.of("/");

    /** As on Linux. */
    private static final int MOST_LINKS = 40;

    final Path folder;
    final Path tree;
    final Path scratch;
    final Journal journal;

    private final Path placeholders;

    Overlay(Path folder, Journal journal) {
        this.folder = folder;
        this.journal = journal;
        tree = folder.resolve("tree");
        scratch = Objects.requireNonNull(folder.getParent());
        placeholders = folder.resolve("real");
    }

    /** Follows an absolute path as the system would, through the links that the view has. */
    Entry resolve(Path absolute, boolean followLast) throws IOException {
        Deque<Path> names = new ArrayDeque<>();
        pushNames(absolute, names);
        Entry current = root();
        int links = 0;
        while (!names.isEmpty()) {
            Path name = names.pop();
            if (!current.isFolder()) {
                return beyond(current.physical().resolve(name), names);
            }
            Entry next;
            try {
                next = step(current, name);
            } catch (FileSystemException e) {
                return beyond(failingPath(current, name), names);
            }
            if (next.isLink() && (followLast || !names.isEmpty())) {
                if (isDescriptor(next)) {
                    return beyond(next.physical(), names);
                }
                if (++links > MOST_LINKS) {
                    return Entry.beyond(folder.resolve(View.INTACT).resolve(name));
                }
                Path target = Files.readSymbolicLink(next.physical());
                pushNames(target, names);
                next = target.isAbsolute() ? root() : current;
            }
            current = next;
        }
        return current.path().startsWith(scratch) ? Entry.beyond(current.path()) : current;
    }

    private static void pushNames(Path path, Deque<Path> names) {
        // The target of a link is not normalised.
        boolean endsInSlash = path.getNameCount() > 0 && path.toString().endsWith("/");
        if (endsInSlash) {
            names.push(Path.of("."));
        }
        Path normal = endsInSlash || path.toString().contains("//") ? Path.of(path.toString()) : path;
        for (int i = normal.getNameCount() - 1; i >= 0; i--) {
            names.push(normal.getName(i));
        }
    }

    private static Entry beyond(Path start, Deque<Path> names) {
        Path path = start;
        for (Path name : names) {
            path = path.resolve(name);
        }
        return Entry.beyond(path);
    }

    /** Where the system has refused to look for a name. */
    private static Path failingPath(Entry folder, Path name) {
        Path real = folder.real();
        boolean realRefuses = real != null && !Files.isExecutable(real);
        return Objects.requireNonNull(realRefuses ? real : folder.physical()).resolve(name);
    }

    /** Such a link in /proc leads to an open file, whatever its text says. */
    private static boolean isDescriptor(Entry link) {
        return link.path().startsWith("/proc")
                && Objects.requireNonNull(link.folder()).path().endsWith("fd");
    }

    /** Whether the user lacks an owner's rights over a real file. */
    boolean isForeign(Path real) throws IOException {
        long user = Disk.ownerOf(folder);
        return user != 0 && user != Disk.ownerOf(real);
    }

    boolean isScratch(Path path) {
        return path.equals(scratch);
    }

    static boolean isDots(@Nullable Path name) {
        return name != null && (name.toString().equals(".") || name.toString().equals(".."));
    }

    private Entry step(Entry folder, Path name) throws IOException {
        if (!isDots(name)) {
            return child(folder, name);
        }
        Disk.attributesOf(folder.physical().resolve(name)); // the system checks that the folder may be searched
        return name.toString().equals(".") ? folder : Objects.requireNonNullElse(folder.folder(), folder);
    }

    Entry root() throws IOException {
        BasicFileAttributes own = Disk.attributesOf(tree);
        return own == null
                ? new Entry(null, ROOT, ROOT, ROOT, false, Disk.attributesOf(ROOT))
                : new Entry(null, ROOT, tree, ROOT, true, own);
    }

    Entry child(Entry folder, Path name) throws IOException {
        Path path = folder.path().resolve(name);
        if (isScratch(path)) {
            return standingFor(path, folder, path, false);
        }
        Path real = folder.real() == null ? null : folder.real().resolve(name);
        if (!folder.isPrivate()) {
            return standingFor(Objects.requireNonNull(real), folder, path, false);
        }
        // Asked first, since a name is put in the private folder before it is claimed.
        boolean showsThrough = real != null && !journal.isClaimed(real);
        Path own = folder.physical().resolve(name);
        BasicFileAttributes attributes = Disk.attributesOf(own);
        if (attributes == null) {
            return real != null && showsThrough
                    ? standingFor(real, folder, path, false)
                    : new Entry(folder, path, own, null, false, null);
        }
        if (attributes.isDirectory()) {
            Journal.Origin origin = journal.originOf(attributes);
            return new Entry(folder, path, own, origin == null ? null : origin.path(), true, attributes);
        }
        Path target = attributes.isSymbolicLink() ? Files.readSymbolicLink(own) : null;
        return target != null && target.startsWith(placeholders)
                ? standingFor(rebase(target, placeholders, ROOT), folder, path, true)
                : new Entry(folder, path, own, null, true, attributes);
    }

    private Entry standingFor(Path real, Entry folder, Path path, boolean isPrivate) throws IOException {
        BasicFileAttributes attributes = Disk.attributesOf(real);
        if (attributes == null) {
            return new Entry(folder, path, real, null, isPrivate, null);
        }
        Journal.Copy copy = journal.copyOf(attributes);
        return new Entry(folder, path, copy == null ? real : copy.file(), real, isPrivate, attributes);
    }

    /** The target of the placeholder for a real file. */
    Path placeholderFor(Path real) {
        return rebase(real, ROOT, placeholders);
    }

    /** Where a path of the view lies in its own tree, if it does. */
    Path inTree(Path path) {
        return rebase(path, ROOT, tree);
    }

    /** The path in the view of a folder that the system has opened. */
    Path pathOfFolder(Path physical) throws IOException {
        if (physical.startsWith(tree)) {
            return rebase(physical, tree, ROOT);
        }
        Entry root = root();
        if (!root.isPrivate() || physical.equals(resolve(physical, false).real())) {
            return physical;
        }
        Path moved = findMoved(root, physical);
        return moved == null ? physical : moved;
    }

    private @Nullable Path findMoved(Entry folder, Path real) throws IOException {
        Path origin = folder.real();
        if (origin != null && real.startsWith(origin)) {
            Path candidate = rebase(real, origin, folder.path());
            if (real.equals(resolve(candidate, false).real())) {
                return candidate;
            }
        }
        for (Path name : Disk.namesIn(folder.physical())) {
            Entry child = child(folder, name);
            Path found = child.isFolder() ? findMoved(child, real) : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static Path rebase(Path path, Path from, Path to) {
        return path.equals(from) ? to : to.resolve(path.subpath(from.getNameCount(), path.getNameCount()));
    }
}
