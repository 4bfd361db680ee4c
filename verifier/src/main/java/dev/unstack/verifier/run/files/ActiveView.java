package dev.unstack.verifier.run.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.FileLockInterruptionException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** A view in the process that runs in it. The hooks ask it, on a thread that has stepped out of it meanwhile. */
final class ActiveView {
    private static final int ATTEMPTS = 3;
    private static final Path OTHER_DEVICE = Path.of("/proc/unstack");

    final Overlay overlay;
    final Journal journal;
    final boolean confined;

    private final CopyOnWrite copyOnWrite;
    private final Path workingFolder;

    /** What to delete at the run's end. Null if that is the end of the process, when the JDK does it. */
    private final @Nullable Deque<File> deleteOnExit;

    /** Kept, since the lock ends when this is collected. */
    private @Nullable FileLock turn;

    private final Object turnTaking = new Object();

    ActiveView(Path folder, boolean ownsProcess) throws IOException {
        journal = new Journal(folder);
        overlay = new Overlay(folder, journal);
        confined = View.isConfined(folder);
        copyOnWrite = new CopyOnWrite(overlay, confined);
        deleteOnExit = ownsProcess ? null : new ConcurrentLinkedDeque<>();
        Path link = Path.of("/proc/self/cwd");
        workingFolder = Files.exists(link) ? link.toRealPath() : Path.of("").toRealPath();
    }

    /** A path as {@code java.io} reads it: it does not heed user.dir, and spells what it cannot encode with '?'. */
    Path absolute(String path) {
        try {
            return workingFolder.resolve(path);
        } catch (InvalidPathException e) {
            Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding"));
            return workingFolder.resolve(new String(path.getBytes(charset), charset));
        }
    }

    /** Tries again on failure, since another thread may have moved a folder on the way. */
    Path physical(Path absolute, Access access, boolean follow) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return copyOnWrite.physical(absolute, access, follow);
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    Path physicalForAttributes(Path open) throws IOException {
        return copyOnWrite.physicalForAttributes(open);
    }

    /** The physical paths for a rename or a hard link, which the system refuses between two devices. */
    List<Path> physicalPair(Path from, Path to, boolean renames) throws IOException {
        Entry source = overlay.resolve(from, false);
        Entry target = overlay.resolve(to, false);
        Entry sourceFolder = source.folder();
        Entry targetFolder = target.folder();
        Path physicalSource = physical(from, Access.NAME, false);
        if (sourceFolder != null && targetFolder != null && deviceOf(sourceFolder) != deviceOf(targetFolder)) {
            return List.of(physicalSource, OTHER_DEVICE);
        }
        boolean oneFile = source.isFile()
                && target.isFile()
                && Disk.keyOf(source.physical()).equals(Disk.keyOf(target.physical()));
        if (renames && oneFile) {
            return List.of(physicalSource, physicalSource);
        }
        return List.of(physicalSource, physical(to, renames ? Access.REMOVE : Access.NAME, false));
    }

    private static long deviceOf(Entry folder) throws IOException {
        Path real = folder.real();
        return real != null ? Disk.deviceOf(real) : deviceOf(Objects.requireNonNull(folder.folder()));
    }

    /** Notes that the view has failed, by a deletion, which works on a full disk too. */
    void fail(String reason) {
        if (overlay.folder.resolve(View.INTACT).toFile().delete()) {
            try (var out =
                    new FileOutputStream(overlay.folder.resolve(View.FAILURE).toFile())) {
                out.write(reason.getBytes(UTF_8));
            } catch (IOException e) {
                // The parent takes a failure without a reason for a full disk.
            }
        }
    }

    /** Notes an escape. A run with a process of its own then waits until no other run is using one. */
    void escape(Escape escape) throws IOException {
        journal.addEscape(escape);
        synchronized (turnTaking) {
            if (deleteOnExit == null && turn == null) {
                turn = awaitTurn();
            }
        }
    }

    private FileLock awaitTurn() throws IOException {
        File waiting = overlay.folder.resolve(View.WAITING).toFile();
        boolean interrupted = false;
        try {
            overlay.folder.resolve(View.ESCAPED).toFile().createNewFile();
            waiting.createNewFile();
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    File lock = overlay.folder.resolveSibling("turn.lock").toFile();
                    return new RandomAccessFile(lock, "rw").getChannel().lock();
                } catch (FileLockInterruptionException e) {
                    // The interrupt is meant for the program, which gets it below.
                }
            }
        } finally {
            waiting.delete();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Takes over {@link File#deleteOnExit}, unless the JDK's own will run in this view. */
    boolean deleteAtTheEnd(File file) {
        return deleteOnExit != null && deleteOnExit.offerFirst(file);
    }

    /** To be called on a thread that is in this view. */
    void end() {
        if (deleteOnExit != null) {
            for (File file = deleteOnExit.poll(); file != null; file = deleteOnExit.poll()) {
                file.delete();
            }
        }
    }
}
