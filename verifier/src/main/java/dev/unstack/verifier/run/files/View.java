package dev.unstack.verifier.run.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import dev.unstack.verifier.run.agent.Preparation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One run's private view of the files: it sees them as they are, and its own changes. It is kept in a folder of its
 * own within a scratch folder, and only {@link #commit} touches the real files. The scratch folder itself is no part of
 * any view: what a run writes there is written.
 *
 * <p>A run gets into it through {@link #request} or {@link #enter}. The other methods are for after the run's end,
 * however that came.
 */
public final class View implements Closeable {
    static final String FAILURE = "failure";
    static final String WAITING = "waiting";
    static final String ESCAPED = "escaped";

    /** A link to itself, which is there until the view fails. A path through it also gives the error of a loop. */
    static final String INTACT = "intact";

    private static final String OPEN = "view-";
    private static final String CONFINED = "confined-";
    private static final AtomicLong MADE = new AtomicLong();
    private static final long ALMOST_NOTHING = 64 * 1024;

    /** The time in which a thread is in a view. */
    public interface Visit extends AutoCloseable {
        @Override
        void close();
    }

    /** Installs the hooks when a view is first entered. */
    private static final class Hooks {
        static {
            List<Patch> patches = ViewPreparation.patches(true);
            patches.addAll(ThreadViews.OF_PROCESS.taskPatches());
            Patches.install(patches);
        }

        private Hooks() {}

        static void install() {}
    }

    private final Path folder;
    private @Nullable PrivateTree tree;

    private View(Path folder) {
        this.folder = folder;
    }

    /**
     * Makes a view.
     *
     * @param confined whether to refuse the run every {@link Escape}, name lookups and the ending of processes
     */
    public static View create(Path scratch, boolean confined) throws IOException {
        // Not a random name: in a JVM whose seeds are fixed, that would be the name of another JVM's view.
        String name = (confined ? CONFINED : OPEN) + ProcessHandle.current().pid() + "-" + MADE.incrementAndGet();
        Path folder = scratch.toRealPath().resolve(name);
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException ofAnEarlierProcess) {
            return create(scratch, confined);
        }
        Files.createSymbolicLink(folder.resolve(INTACT), Path.of(INTACT));
        return new View(folder);
    }

    /** The view that another process has made, given its {@link #folder}. */
    public static View at(Path folder) {
        return new View(folder);
    }

    public Path folder() {
        return folder;
    }

    /** What puts a whole JVM into this view, through the agent. */
    public Preparation.Request request() {
        return new Preparation.Request(ViewPreparation.class, folder.toString());
    }

    /**
     * Puts this thread into the view, with the threads and fork-join tasks that it goes on to make. They stay in it
     * for good, and once it is closed their changes fail. A view is entered once.
     */
    public Visit enter() throws IOException {
        Hooks.install();
        ThreadViews views = ThreadViews.OF_PROCESS;
        var view = new ActiveView(folder, false);
        if (views.hasFallback()) {
            views.setFallback(view);
        }
        ThreadViews.State state = views.state();
        ActiveView outer = state.view;
        boolean wasOutside = state.outside;
        state.view = view;
        state.outside = false;
        return () -> {
            view.end();
            state.outside = wasOutside;
            state.view = outer;
        };
    }

    /**
     * Keeps every thread of this process from changing the real files, for good. One that has no view of its own is in
     * the one last entered, and until then in a confined view that is closed.
     */
    public static void sealProcess(Path scratch) throws IOException {
        Hooks.install();
        ThreadViews.OF_PROCESS.setFallback(new ActiveView(scratch.toRealPath().resolve(CONFINED + "none"), false));
    }

    /** Takes this thread out of its view for a while, so that code of ours can use the real files or a process. */
    public static Visit stepOutside() {
        ThreadViews.State state = ThreadViews.OF_PROCESS.state();
        boolean wasOutside = state.outside;
        state.outside = true;
        return () -> state.outside = wasOutside;
    }

    /** Whether the run, which is under way, has used an {@link Escape}. */
    public boolean hasEscaped() {
        return Files.exists(folder.resolve(ESCAPED));
    }

    /** Whether the run, which is under way, waits for another that has used an {@link Escape} to end. */
    public boolean isWaitingForItsTurn() {
        return Files.exists(folder.resolve(WAITING));
    }

    /**
     * What the run has changed, sorted by path. Files with random names are left out.
     *
     * @throws ViewFailure if the view failed during the run
     */
    public List<Change> changes() throws IOException {
        return outside(() -> Changes.of(tree()));
    }

    /** Where the content of a created or changed file can be read, until the view is committed or closed. */
    public Path contentOf(Change change) throws IOException {
        return outside(() -> tree().overlay.resolve(change.path(), false).physical());
    }

    /** What the run has used beyond the view, or in a confined view has tried to use. */
    public Set<Escape> escapes() throws IOException {
        Set<Escape> escapes = EnumSet.noneOf(Escape.class);
        escapes.addAll(outside(this::tree).overlay.journal.escapes());
        return escapes;
    }

    /**
     * False if a child process or native code may have missed what the run had changed. The run may then have gone
     * otherwise than on the real files.
     */
    public boolean hasHeld() throws IOException {
        boolean usedNativeCode = !isConfined(folder) && escapes().contains(Escape.NATIVE_CODE);
        return !outside(this::tree).overlay.journal.isApart()
                && (!usedNativeCode || changes().isEmpty());
    }

    /** Makes the real files as the run has left them. No other view may be used afterwards. */
    public void commit() throws IOException {
        outside(() -> {
            Commit.of(tree());
            return this;
        });
    }

    @Override
    public void close() throws IOException {
        outside(() -> {
            if (Files.exists(folder)) {
                // Renamed first, so that a thread that outlives its run can add nothing.
                Disk.deleteTree(Files.move(folder, folder.resolveSibling(folder.getFileName() + "-closed")));
            }
            return this;
        });
    }

    /** Deletes the views that are left in a scratch folder, whatever their runs have done to permissions. */
    public static void deleteAllIn(Path scratch) throws IOException {
        for (Path name : Disk.namesIn(scratch)) {
            if (name.toString().startsWith(OPEN) || name.toString().startsWith(CONFINED)) {
                new View(scratch.resolve(name)).close();
            }
        }
    }

    private PrivateTree tree() throws IOException {
        if (tree == null) {
            Journal journal = Journal.read(folder);
            if (!Files.exists(folder.resolve(INTACT), NOFOLLOW_LINKS) || (journal.hasChanges() && isFull(folder))) {
                Path failure = folder.resolve(FAILURE);
                String reason = Files.exists(failure) ? Files.readString(failure) : "";
                throw new ViewFailure("cannot keep the run's files in " + folder.getParent() + ": "
                        + (reason.isEmpty() ? "the disk is full" : reason));
            }
            tree = new PrivateTree(new Overlay(folder, journal));
        }
        return tree;
    }

    static boolean isConfined(Path folder) {
        return String.valueOf(folder.getFileName()).startsWith(CONFINED);
    }

    static boolean isFull(Path folder) {
        return folder.toFile().getUsableSpace() < ALMOST_NOTHING;
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private static <T> T outside(Step<T> step) throws IOException {
        Visit visit = stepOutside();
        try {
            return step.run();
        } finally {
            visit.close();
        }
    }
}
