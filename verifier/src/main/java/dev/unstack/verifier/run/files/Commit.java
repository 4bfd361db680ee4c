package dev.unstack.verifier.run.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes the real files as a view has them. New contents are first written beside their places, so a full disk changes
 * nothing. Then names are moved and removed, the deepest first, and put in place from the top down.
 */
final class Commit {
    private final PrivateTree tree;
    private final Journal journal;
    private final Map<Path, Entry> byPath = new HashMap<>();

    /** For each real file and folder, the names that it has in the view. */
    private final Map<Path, List<Entry>> byReal = new HashMap<>();

    /** For each path of the view, what waits to be renamed to it. */
    private final Map<Path, Path> waiting = new HashMap<>();

    private final List<Path> written = new ArrayList<>();

    /** The keys of the folders in which names have been changed. */
    private final Set<String> opened = new HashSet<>();

    /** The times of folders in which a file is replaced, which writing to that file did not change. */
    private final Map<Path, FileTime> folderTimes = new HashMap<>();

    private int numbered;

    private Commit(PrivateTree tree) {
        this.tree = tree;
        journal = tree.overlay.journal;
        for (PrivateTree.Item item : tree.items) {
            Entry entry = item.entry();
            byPath.put(entry.path(), entry);
            if (entry.real() != null) {
                byReal.computeIfAbsent(entry.real(), real -> new ArrayList<>()).add(entry);
            }
        }
    }

    static void of(PrivateTree tree) throws IOException {
        var commit = new Commit(tree);
        try {
            Map<Journal.Copy, Path> replacements = commit.writeReplacements();
            commit.writeNewFiles();
            commit.replaceContents(replacements);
            commit.clearOldNames();
            commit.placeNewNames();
        } finally {
            for (Path leftOver : commit.written) {
                if (Files.exists(leftOver, NOFOLLOW_LINKS)) {
                    Files.delete(leftOver);
                }
            }
        }
        commit.setFolderAttributes();
    }

    private Map<Journal.Copy, Path> writeReplacements() throws IOException {
        Map<Journal.Copy, Path> replacements = new HashMap<>();
        for (Journal.Copy copy : journal.copies()) {
            Path real = copy.original();
            Path folder = Objects.requireNonNull(real.getParent());
            // Otherwise a new file would lose the old one's other names or its owner, or could not be made.
            boolean replaceable = Disk.linkCountOf(real) == 1
                    && Files.isWritable(folder)
                    && Files.isReadable(real)
                    && !tree.overlay.isForeign(real)
                    && Disk.deviceOf(real) == Disk.deviceOf(folder);
            if (replaceable && !isDeleted(real) && !Changes.haveSameContent(real, copy.file())) {
                folderTimes.putIfAbsent(folder, Disk.timeOf(folder));
                // Begun as a copy of the old file, for its group and access lists.
                Path replacement = write(real, folder, Disk.modeOf(real));
                overwrite(replacement, copy);
                replacements.put(copy, replacement);
            }
        }
        return replacements;
    }

    private void writeNewFiles() throws IOException {
        Map<String, Path> byKey = new HashMap<>();
        for (PrivateTree.Item item : tree.items) {
            Entry entry = item.entry();
            if (entry.real() != null || !(entry.isFile() || entry.isLink())) {
                continue;
            }
            Path folder = lastingFolderAbove(entry.path());
            Path first = byKey.get(Disk.keyOf(entry.physical()));
            Path file = first == null ? write(entry.physical(), folder, item.mode()) : link(first, folder);
            byKey.put(Disk.keyOf(entry.physical()), file);
            waiting.put(entry.path(), file);
        }
    }

    private void replaceContents(Map<Journal.Copy, Path> replacements) throws IOException {
        for (Journal.Copy copy : journal.copies()) {
            Path replacement = replacements.get(copy);
            if (replacement != null) {
                Files.move(replacement, copy.original(), ATOMIC_MOVE);
            } else if (!isDeleted(copy.original()) || Disk.linkCountOf(copy.original()) > 1) {
                overwrite(copy.original(), copy);
            }
        }
        for (Map.Entry<Path, FileTime> folder : folderTimes.entrySet()) {
            setAttributes(folder.getKey(), folder.getValue(), Disk.modeOf(folder.getKey()));
        }
    }

    private void overwrite(Path real, Journal.Copy copy) throws IOException {
        if (!Changes.haveSameContent(real, copy.file())) {
            if (!Files.isWritable(real)) {
                Disk.setMode(real, Disk.modeOf(real) | Disk.OWNER_WRITE);
            }
            try (OutputStream out = Files.newOutputStream(real)) {
                Files.copy(copy.file(), out);
            }
        }
        keepOwners(copy.file(), real);
        setAttributes(real, Disk.timeOf(copy.file()), modeOf(copy));
    }

    private void clearOldNames() throws IOException {
        for (Path real : new TreeSet<>(journal.claimed()).descendingSet()) {
            if (stays(real) || !Files.exists(real, NOFOLLOW_LINKS) || isReplacedInPlace(real)) {
                continue;
            }
            open(Objects.requireNonNull(real.getParent()));
            List<Entry> names = byReal.get(real);
            if (names == null) {
                delete(real);
            } else {
                Path aside = newName(lastingFolderAbove(real));
                if (names.get(0).isFolder()) {
                    open(real);
                }
                waiting.put(names.get(0).path(), Files.move(real, aside, ATOMIC_MOVE));
            }
        }
    }

    private static void delete(Path real) throws IOException {
        try {
            Files.delete(real);
        } catch (DirectoryNotEmptyException e) {
            // Another process has put something there, which is not ours to delete.
        }
    }

    private void placeNewNames() throws IOException {
        for (PrivateTree.Item item : tree.items) {
            Entry entry = item.entry();
            Path path = entry.path();
            Path source = waiting.get(path);
            if (source != null) {
                place(source, path);
            } else if (entry.isFolder() && !Files.isDirectory(path, NOFOLLOW_LINKS)) {
                open(Objects.requireNonNull(path.getParent()));
                Files.createDirectory(path);
            }
        }
        for (Map.Entry<Path, List<Entry>> names : byReal.entrySet()) {
            Entry first = Objects.requireNonNullElse(
                    nameThatStays(names.getKey()), names.getValue().get(0));
            for (Entry other : names.getValue()) {
                if (other != first) {
                    place(link(first.path(), Objects.requireNonNull(other.path().getParent())), other.path());
                }
            }
        }
    }

    private void place(Path source, Path path) throws IOException {
        open(Objects.requireNonNull(path.getParent()));
        Files.move(source, path, ATOMIC_MOVE);
    }

    private void setFolderAttributes() throws IOException {
        for (int i = tree.items.size() - 1; i >= 0; i--) {
            PrivateTree.Item item = tree.items.get(i);
            Entry entry = item.entry();
            if (entry.isFolder()) {
                keepOwners(entry.physical(), entry.path());
                BasicFileAttributes attributes = Objects.requireNonNull(entry.attributes());
                Journal.Origin origin = journal.originOf(attributes);
                boolean touched = origin == null || !origin.time().equals(attributes.lastModifiedTime());
                if (touched
                        || Objects.requireNonNull(origin).mode() != item.mode()
                        || opened.contains(Disk.keyOf(entry.path()))) {
                    setAttributes(entry.path(), attributes.lastModifiedTime(), item.mode());
                }
            }
        }
    }

    /** A copy that has the user's own group may have it only because it could not be given the original's. */
    private void keepOwners(Path own, Path real) throws IOException {
        Path ours = tree.overlay.folder;
        if (Disk.ownerOf(ours) == 0 || (Disk.groupOf(own) != Disk.groupOf(ours) && !tree.overlay.isForeign(real))) {
            Disk.copyOwners(own, real);
        }
    }

    /** What belongs to another user has the attributes that our writing has given it, as the run's would have. */
    private void setAttributes(Path real, FileTime time, int mode) throws IOException {
        if (tree.overlay.isForeign(real)) {
            return;
        }
        if (!Disk.timeOf(real).equals(time) && Files.isReadable(real)) {
            Files.setLastModifiedTime(real, time);
        }
        if (Disk.modeOf(real) != mode) {
            Disk.setMode(real, mode);
        }
    }

    /** Whether a real name is still in its folder, wherever that has gone. */
    private boolean stays(Path real) {
        return nameThatStays(real) != null;
    }

    private @Nullable Entry nameThatStays(Path real) {
        for (Entry entry : byReal.getOrDefault(real, List.of())) {
            Entry folder = entry.folder();
            if (folder == null
                    || (folder.real() != null && real.equals(folder.real().resolve(entry.name())))) {
                return entry;
            }
        }
        return null;
    }

    private boolean isDeleted(Path real) {
        return journal.isClaimed(real) && !byReal.containsKey(real);
    }

    /** Whether a deleted name can be left: a new folder takes over an old one, and a rename replaces anything else. */
    private boolean isReplacedInPlace(Path real) {
        Entry successor = byPath.get(real);
        if (successor == null || byReal.containsKey(real)) {
            return false;
        }
        for (Path above = real.getParent(); above != null; above = above.getParent()) {
            if (byReal.containsKey(above) && !stays(above)) {
                return false;
            }
        }
        return Files.isDirectory(real, NOFOLLOW_LINKS)
                ? successor.isFolder() && successor.real() == null
                : successor.isFile() || successor.isLink();
    }

    /** The nearest folder above a path that is neither moved nor removed. */
    private Path lastingFolderAbove(Path path) {
        Path folder = Overlay.ROOT;
        for (int i = 0; i < path.getNameCount() - 1; i++) {
            Entry next = byPath.get(folder.resolve(path.getName(i)));
            if (next == null || !next.isFolder() || !next.path().equals(next.real())) {
                break;
            }
            folder = next.path();
        }
        return folder;
    }

    private int modeOf(Journal.Copy copy) {
        return Objects.requireNonNull(tree.modesOfCopies.get(copy.file()));
    }

    private Path write(Path own, Path folder, int mode) throws IOException {
        Path file = newName(folder);
        written.add(file);
        Files.copy(own, file, NOFOLLOW_LINKS, COPY_ATTRIBUTES);
        if (!Files.isSymbolicLink(file)) {
            setAttributes(file, Disk.timeOf(own), mode);
        }
        return file;
    }

    private Path link(Path existing, Path folder) throws IOException {
        Path file = newName(folder);
        written.add(file);
        return Files.createLink(file, existing);
    }

    private Path newName(Path folder) throws IOException {
        open(folder);
        return folder.resolve("." + tree.overlay.folder.getFileName() + "-" + numbered++);
    }

    /** The run has changed names in this folder, so if it is read-only now, the run may have changed that too. */
    private void open(Path folder) throws IOException {
        opened.add(Disk.keyOf(folder));
        if (!Files.isWritable(folder)) {
            Disk.setMode(folder, Disk.modeOf(folder) | Disk.OWNER_ALL);
        }
    }
}
