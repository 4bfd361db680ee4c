package dev.unstack.verifier.run.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A view whose run has ended: the names in its own tree, each folder before what is in it. */
final class PrivateTree {
    /** A name, with the mode that the run left it. */
    record Item(Entry entry, int mode) {}

    final Overlay overlay;
    final List<Item> items = new ArrayList<>();

    /** The modes that the run left the copies of real files. */
    final Map<Path, Integer> modesOfCopies = new HashMap<>();

    /** Makes all that is private readable, so it can be done only once. */
    PrivateTree(Overlay overlay) throws IOException {
        this.overlay = overlay;
        for (Journal.Copy copy : overlay.journal.copies()) {
            modesOfCopies.put(copy.file(), open(copy.file()));
        }
        Entry root = overlay.root();
        if (root.isPrivate()) {
            add(root, new HashMap<>());
        }
    }

    private void add(Entry entry, Map<String, Integer> modesByKey) throws IOException {
        if (hasVanished(entry)) {
            Files.delete(entry.physical());
            return;
        }
        int mode = 0;
        if (entry.isFolder() || (entry.isFile() && entry.real() == null)) {
            // A file with several names is opened at the first.
            String key = Disk.keyOf(entry.physical());
            mode = modesByKey.containsKey(key) ? modesByKey.get(key) : open(entry.physical());
            modesByKey.put(key, mode);
        }
        items.add(new Item(entry, mode));
        if (entry.isFolder()) {
            for (Path name : Disk.namesIn(entry.physical())) {
                add(overlay.child(entry, name), modesByKey);
            }
        }
    }

    /** Whether it only mirrors a real folder that another process has since removed. */
    private static boolean hasVanished(Entry entry) throws IOException {
        return entry.isFolder()
                && entry.path().equals(entry.real())
                && Files.notExists(entry.path())
                && Files.isReadable(entry.physical())
                && Disk.namesIn(entry.physical()).isEmpty();
    }

    private static int open(Path own) throws IOException {
        int mode = Disk.modeOf(own);
        Disk.setMode(own, mode | Disk.OWNER_ALL);
        return mode;
    }
}
