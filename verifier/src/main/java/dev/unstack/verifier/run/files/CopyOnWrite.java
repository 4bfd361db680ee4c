package dev.unstack.verifier.run.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Gives the physical path on which the system can carry out an operation for a view. Each step that prepares it leaves
 * the view looking the same, so it does not matter whether the operation then succeeds. A real path is given for a
 * change only where the system is sure to refuse it, and then it gives the right error.
 */
final class CopyOnWrite {
    private static final Set<String> HARMLESS_DEVICES = Set.of("/dev/null", "/dev/zero", "/dev/full");

    private final Overlay overlay;
    private final Journal journal;
    private final boolean confined;
    private int numbered;

    CopyOnWrite(Overlay overlay, boolean confined) {
        this.overlay = overlay;
        this.confined = confined;
        journal = overlay.journal;
    }

    Path physical(Path absolute, Access access, boolean follow) throws IOException {
        if (access.changesNothing()) {
            // With no lock: a class loader that reads a jar holds its own, which we may need.
            Entry entry = overlay.resolve(absolute, follow);
            if (!entry.isFolder() || !entry.isPrivate() || entry.real() == null) {
                return entry.physical();
            }
            if (access == Access.INSPECT) {
                return looksUnchanged(entry) ? entry.real() : entry.physical();
            }
        }
        synchronized (this) {
            Entry entry = overlay.resolve(absolute, follow);
            if (entry.isBeyond()) {
                return entry.physical();
            }
            return switch (access) {
                case INSPECT, READ -> forListing(entry);
                case WATCH -> forListing(entry.isFolder() && !isSystem(entry.path()) ? makePrivate(entry) : entry);
                case WRITE, OVERWRITE -> forWriting(entry, access == Access.WRITE);
                case SET_ATTRIBUTES -> forAttributes(entry);
                case NAME, REMOVE ->
                    Overlay.isDots(absolute.getFileName())
                            ? forDots(absolute)
                            : forName(entry, access == Access.REMOVE);
            };
        }
    }

    /** As for {@link Access#SET_ATTRIBUTES}, given the physical path of something that is open. */
    synchronized Path physicalForAttributes(Path open) throws IOException {
        if (Files.isDirectory(open)) {
            return physical(overlay.pathOfFolder(open), Access.SET_ATTRIBUTES, false);
        }
        BasicFileAttributes attributes = Disk.attributesOf(open);
        if (attributes == null || open.startsWith(overlay.scratch)) {
            return open;
        }
        Journal.Copy copy = journal.copyOf(attributes);
        return copy != null ? copy.file() : forAttributes(new Entry(null, open, open, open, false, attributes));
    }

    /** If so the real folder answers better: it has the right owner, size and key. */
    private boolean looksUnchanged(Entry folder) throws IOException {
        BasicFileAttributes attributes = Objects.requireNonNull(folder.attributes());
        Journal.Origin origin = journal.originOf(attributes);
        return origin != null
                && origin.time().equals(attributes.lastModifiedTime())
                && origin.mode() == Disk.modeOf(folder.physical());
    }

    /** Claims every name of a private folder, so that the system can list it. */
    private Path forListing(Entry entry) throws IOException {
        Path real = entry.real();
        if (!entry.isFolder() || !entry.isPrivate() || real == null) {
            return entry.physical();
        }
        if (!Files.isReadable(real)) {
            return real;
        }
        claim(entry, unclaimedIn(real));
        return entry.physical();
    }

    private Path forWriting(Entry entry, boolean keepContent) throws IOException {
        if (!entry.exists()) {
            return forName(entry, false);
        }
        if (!entry.isReal() || entry.isFolder() || entry.isLink() || !Files.isWritable(entry.physical())) {
            return entry.physical();
        }
        if (entry.isFile() && !isSystem(entry.path())) {
            return copy(entry.physical(), keepContent);
        }
        return confined && !HARMLESS_DEVICES.contains(entry.physical().toString()) ? nowhere() : entry.physical();
    }

    private Path forAttributes(Entry entry) throws IOException {
        Path real = entry.real();
        if (real == null || overlay.isForeign(real) || isOnReadOnlyDisk(entry)) {
            return real == null ? entry.physical() : real;
        }
        if (!entry.isReal()) {
            return entry.physical();
        }
        if (isSystem(entry.path())) {
            return confined ? nowhere() : real;
        }
        if (entry.isFolder()) {
            return makePrivate(entry).physical();
        }
        if (entry.isLink()) {
            Path own = overlay.inTree(makePrivate(entry).path());
            Path copy = Files.copy(real, newName(), NOFOLLOW_LINKS, COPY_ATTRIBUTES);
            unnoticed(Objects.requireNonNull(own.getParent()), () -> Files.move(copy, own, ATOMIC_MOVE));
            return own;
        }
        return entry.isFile() ? copy(real, true) : Files.createFile(newName());
    }

    /** The system refuses to create, move or remove such a name. */
    private Path forDots(Path absolute) throws IOException {
        Entry folder = overlay.resolve(Objects.requireNonNull(absolute.getParent()), true);
        return (isSystem(folder.path()) ? folder : makePrivate(folder))
                .physical()
                .resolve(absolute.getFileName());
    }

    private Path forName(Entry entry, boolean removes) throws IOException {
        Entry folder = entry.folder();
        if (folder == null || isSystem(folder.path())) {
            return confined ? nowhere() : entry.path();
        }
        Path realFolder = folder.real();
        if (realFolder != null && refusesForGood(folder, realFolder, entry)) {
            return realFolder.resolve(entry.name());
        }
        Entry own = makePrivate(entry);
        Path real = own.real();
        if (removes && own.isFolder() && real != null && Files.isReadable(real)) {
            // One name is enough for the system to find the folder not empty.
            List<Path> unclaimed = unclaimedIn(real);
            claim(own, unclaimed.subList(0, Math.min(1, unclaimed.size())));
            if (isEmpty(own.physical())) {
                journal.detach(own.physical());
            }
        } else if (removes && own.isFolder() && real != null) {
            throw new AccessDeniedException(real.toString(), null, "cannot tell whether it is empty");
        }
        return overlay.inTree(entry.path());
    }

    private static boolean isEmpty(Path privateFolder) throws IOException {
        int mode = Disk.modeOf(privateFolder);
        Disk.setMode(privateFolder, mode | Disk.OWNER_ALL);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(privateFolder)) {
            return !entries.iterator().hasNext();
        } finally {
            Disk.setMode(privateFolder, mode);
        }
    }

    /** Whether a real folder forbids the change for a reason that its private twin, which we own, would not have. */
    private boolean refusesForGood(Entry folder, Path realFolder, Entry entry) throws IOException {
        if (!overlay.isForeign(realFolder)) {
            return isOnReadOnlyDisk(folder);
        }
        Path real = entry.real();
        return !Files.isWritable(realFolder)
                || (real != null && (Disk.modeOf(realFolder) & Disk.STICKY) != 0 && overlay.isForeign(real));
    }

    private static boolean isOnReadOnlyDisk(Entry ours) throws IOException {
        Path real = Objects.requireNonNull(ours.real());
        return !ours.isLink() && !Files.isWritable(real) && (Disk.modeOf(real) & Disk.OWNER_WRITE) != 0;
    }

    private static boolean isSystem(Path path) {
        return path.startsWith("/proc") || path.startsWith("/sys");
    }

    private Path nowhere() {
        return overlay.folder.resolve("absent/file");
    }

    private Path newName() {
        return overlay.folder.resolve(Integer.toString(numbered++));
    }

    private Path copy(Path real, boolean keepContent) throws IOException {
        Path copy = newName();
        if (keepContent) {
            Files.copy(real, copy, COPY_ATTRIBUTES);
        } else {
            Files.createFile(copy);
        }
        Disk.copyAttributes(real, copy);
        journal.addCopy(new Journal.Copy(real, copy));
        Descriptors.redirectReaders(real, copy);
        return copy;
    }

    /** Brings a name, and the folders above it, into the view's own tree. */
    private Entry makePrivate(Entry entry) throws IOException {
        if (entry.isPrivate()) {
            return entry;
        }
        if (entry.folder() == null) {
            mirrorFolder(Overlay.ROOT, overlay.tree);
            return overlay.root();
        }
        Entry folder = makePrivate(entry.folder());
        if (entry.exists()) {
            claim(folder, List.of(entry.name()));
        }
        return overlay.child(folder, entry.name());
    }

    private List<Path> unclaimedIn(Path realFolder) throws IOException {
        List<Path> names = new ArrayList<>();
        for (Path name : Disk.namesIn(realFolder)) {
            Path real = realFolder.resolve(name);
            if (!journal.isClaimed(real) && !overlay.isScratch(real)) {
                names.add(name);
            }
        }
        return names;
    }

    private void claim(Entry folder, List<Path> names) throws IOException {
        if (names.isEmpty()) {
            return;
        }
        unnoticed(folder.physical(), () -> {
            for (Path name : names) {
                claim(
                        Objects.requireNonNull(folder.real()).resolve(name),
                        folder.physical().resolve(name));
            }
        });
    }

    private interface Edit {
        void run() throws IOException;
    }

    /** Changes names in a private folder, whatever its mode, and leaves its time as it was. */
    private static void unnoticed(Path own, Edit edit) throws IOException {
        int mode = Disk.modeOf(own);
        FileTime time = Disk.timeOf(own);
        Disk.setMode(own, mode | Disk.OWNER_ALL);
        try {
            edit.run();
            Files.setLastModifiedTime(own, time);
        } finally {
            Disk.setMode(own, mode);
        }
    }

    /** Another process may have removed the real name, or made one that the run has too. */
    private void claim(Path real, Path own) throws IOException {
        BasicFileAttributes attributes = Disk.attributesOf(real);
        if (attributes == null) {
            return;
        }
        if (!Files.exists(own, NOFOLLOW_LINKS)) {
            if (attributes.isDirectory()) {
                mirrorFolder(real, own);
            } else {
                Files.createSymbolicLink(own, overlay.placeholderFor(real));
            }
        }
        journal.claim(real);
    }

    /** The folder is made aside, so that no other thread finds it before the journal knows it. */
    private void mirrorFolder(Path real, Path own) throws IOException {
        Path aside = Files.copy(real, newName(), COPY_ATTRIBUTES);
        Disk.copyOwners(real, aside);
        Disk.setMode(aside, Disk.OWNER_ALL);
        Files.setLastModifiedTime(aside, Disk.timeOf(real));
        int mode = Disk.modeOf(real);
        journal.addFolder(aside, new Journal.Origin(real, mode, Disk.timeOf(aside)));
        Files.move(aside, own, ATOMIC_MOVE);
        Disk.setMode(own, mode);
    }
}
