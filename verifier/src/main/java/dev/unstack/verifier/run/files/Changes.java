package dev.unstack.verifier.run.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Compares a view with the real files. It looks only at what the run has touched, or moved. */
final class Changes {
    private final Overlay overlay;
    private final SortedMap<Path, Change> changes = new TreeMap<>();
    private final Map<Path, List<Path>> claimedByFolder;

    private Changes(Overlay overlay) {
        this.overlay = overlay;
        claimedByFolder = overlay.journal.claimed().stream().collect(groupingBy(Path::getParent));
    }

    static List<Change> of(PrivateTree tree) throws IOException {
        Overlay overlay = tree.overlay;
        var finder = new Changes(overlay);
        if (!tree.items.isEmpty()) {
            finder.compareFolder(overlay.root(), true);
        }
        for (Journal.Copy copy : overlay.journal.copies()) {
            Entry entry = overlay.resolve(copy.original(), false);
            if (!entry.isPrivate() && entry.path().equals(entry.real())) {
                finder.compare(entry, true);
            }
        }
        return List.copyOf(finder.changes.values());
    }

    private void compareFolder(Entry folder, boolean wasFolder) throws IOException {
        SortedSet<Path> names = folder.isPrivate() ? Disk.namesIn(folder.physical()) : new TreeSet<>();
        Path real = folder.real();
        if (folder.path().equals(real)) {
            claimedByFolder.getOrDefault(real, List.of()).forEach(path -> names.add(path.getFileName()));
        } else {
            names.addAll(real == null ? Set.of() : readableNamesIn(real));
            names.addAll(wasFolder ? readableNamesIn(folder.path()) : Set.of());
        }
        for (Path name : names) {
            compare(overlay.child(folder, name), wasFolder);
        }
    }

    private void compare(Entry entry, boolean wasInFolder) throws IOException {
        Path path = entry.path();
        if (overlay.journal.isTemporary(path)) {
            return;
        }
        BasicFileAttributes before = wasInFolder ? Disk.attributesOf(path) : null;
        boolean wasFolder = before != null && before.isDirectory();
        if (before != null && (!entry.exists() || (wasFolder && !entry.isFolder()))) {
            addDeleted(path);
        }
        if (entry.isFolder()) {
            if (!wasFolder) {
                add(path, Change.Kind.FOLDER, "");
            }
            compareFolder(entry, wasFolder);
        } else if (entry.isLink()) {
            Path target = Files.readSymbolicLink(entry.physical());
            if (before == null || !before.isSymbolicLink() || !target.equals(Files.readSymbolicLink(path))) {
                add(path, Change.Kind.LINK, target.toString());
            }
        } else if (entry.isFile() && (before == null || !before.isRegularFile())) {
            add(path, Change.Kind.CREATED, digestOf(entry.physical()));
        } else if (entry.isFile() && !haveSameContent(path, entry.physical())) {
            add(path, Change.Kind.CHANGED, digestOf(entry.physical()));
        }
    }

    private void addDeleted(Path path) throws IOException {
        add(path, Change.Kind.DELETED, "");
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path name : readableNamesIn(path)) {
                addDeleted(path.resolve(name));
            }
        }
    }

    private void add(Path path, Change.Kind kind, String content) {
        changes.put(path, new Change(path, kind, content));
    }

    /** A run may move what it may not read. */
    private static Set<Path> readableNamesIn(Path folder) throws IOException {
        return Files.isReadable(folder) && Files.isExecutable(folder) ? Disk.namesIn(folder) : Set.of();
    }

    static boolean haveSameContent(Path one, Path other) throws IOException {
        return one.equals(other)
                || (Files.size(one) == Files.size(other)
                        && Files.isReadable(one)
                        && Files.isReadable(other)
                        && Files.mismatch(one, other) < 0);
    }

    static String digestOf(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            return "";
        }
        try (var in = new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
