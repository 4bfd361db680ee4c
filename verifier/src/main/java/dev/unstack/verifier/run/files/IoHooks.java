package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Brings {@code java.io} into the view. Its natives take a {@link File} or a string, first among their arguments. */
final class IoHooks extends ViewHook {
    private static final String FILE = "java.io.File";

    /** As in {@code java.io.FileSystem}. It depends on the name alone. */
    private static final int HIDDEN = 8;

    /** As in {@link RandomAccessFile}. */
    private static final int READ_ONLY = 1;

    private enum Operation {
        PLAIN,
        TEST,
        OUTPUT,
        RANDOM_ACCESS,
        RENAME,
        CANONICAL,
        TEMPORARY,
        DELETE_ON_EXIT,
        EXCEPTION
    }

    private final Operation operation;
    private final Access access;

    private IoHooks(Operation operation, Access access) {
        this.operation = operation;
        this.access = access;
    }

    static List<Patch> patches() {
        return List.of(
                Patch.before("java.io.FileInputStream", "open(", new IoHooks(Operation.PLAIN, Access.INSPECT)),
                Patch.before("java.io.FileOutputStream", "open(", of(Operation.OUTPUT)),
                Patch.before("java.io.RandomAccessFile", "open(", of(Operation.RANDOM_ACCESS)),
                Patch.before("java.io.IOException", "<init>(Ljava/lang/String;)", of(Operation.EXCEPTION)),
                Patch.before(FILE, "deleteOnExit(", of(Operation.DELETE_ON_EXIT)),
                Patch.before(FILE, "getCanonicalPath(", of(Operation.CANONICAL)),
                Patch.after(FILE, "createTempFile(", of(Operation.TEMPORARY)),
                Patch.after("java.nio.file.TempFileHelper", "create(", of(Operation.TEMPORARY)),
                Patch.beforeCalls(FILE, "hasBooleanAttributes(", of(Operation.TEST)),
                Patch.beforeCalls(FILE, "rename(", new IoHooks(Operation.RENAME, Access.NAME)),
                callsOf("checkAccess(Ljava/io/File;", Access.INSPECT),
                callsOf("getLastModifiedTime(", Access.INSPECT),
                callsOf("getLength(", Access.INSPECT),
                callsOf("getSpace(", Access.INSPECT),
                callsOf("list(Ljava/io/File;", Access.READ),
                callsOf("createFileExclusively(", Access.NAME),
                callsOf("createDirectory(", Access.NAME),
                callsOf("delete(Ljava/io/File;", Access.REMOVE),
                callsOf("setLastModifiedTime(", Access.SET_ATTRIBUTES),
                callsOf("setPermission(", Access.SET_ATTRIBUTES),
                callsOf("setReadOnly(Ljava/io/File;", Access.SET_ATTRIBUTES));
    }

    /** The preferences have natives of their own. Few programs use them, so these wait for their library. */
    static List<Patch> preferencesPatches() {
        String owner = "java.util.prefs.FileSystemPreferences";
        List<Patch> patches = new ArrayList<>();
        patches.add(Patch.beforeCalls(owner, "lockFile0(", new IoHooks(Operation.PLAIN, Access.WRITE)));
        // Some JDKs call it from anonymous classes.
        for (String inner : List.of("", "$1", "$2")) {
            patches.add(Patch.beforeCalls(owner + inner, "chmod(", new IoHooks(Operation.PLAIN, Access.SET_ATTRIBUTES))
                    .ifPresent());
        }
        return patches;
    }

    private static IoHooks of(Operation operation) {
        return new IoHooks(operation, Access.INSPECT);
    }

    private static Patch callsOf(String method, Access access) {
        return Patch.beforeCalls(FILE, method, new IoHooks(Operation.PLAIN, access));
    }

    @Override
    void run(Invocation call, ActiveView view) throws IOException, Refusal {
        switch (operation) {
            case PLAIN -> redirect(call, view, access);
            case TEST -> {
                if (argument(call, 1, Integer.class) != HIDDEN) {
                    redirect(call, view, Access.INSPECT);
                }
            }
            case OUTPUT -> redirect(call, view, argument(call, 1, Boolean.class) ? Access.WRITE : Access.OVERWRITE);
            case RANDOM_ACCESS ->
                redirect(
                        call,
                        view,
                        (argument(call, 1, Integer.class) & READ_ONLY) != 0 ? Access.INSPECT : Access.WRITE);
            case RENAME -> rename(call, view);
            case CANONICAL -> canonicalize(call, view);
            case TEMPORARY -> view.journal.addTemporary(new File(String.valueOf(call.result())).getName());
            case DELETE_ON_EXIT -> {
                if (view.deleteAtTheEnd((File) Objects.requireNonNull(call.receiver()))) {
                    call.returns(null);
                }
            }
            case EXCEPTION -> mendMessage(call, view);
        }
    }

    private static void redirect(Invocation call, ActiveView view, Access access) throws IOException {
        if (access.changesNothing() && !view.journal.hasChanges()) {
            return;
        }
        Object given = argument(call, 0, Object.class);
        String path = given instanceof File file ? Internal.pathOf(file) : (String) given;
        // Before JDK 25 the empty path names nothing.
        if (path.isEmpty() && !(given instanceof File && Runtime.version().feature() >= 25)) {
            return;
        }
        boolean follow = access != Access.NAME && access != Access.REMOVE;
        String physical = view.physical(view.absolute(path.isEmpty() ? "." : path), access, follow)
                .toString();
        call.setArgument(0, given instanceof File ? new File(physical) : physical);
        ThreadViews.State state = ThreadViews.OF_PROCESS.state();
        state.physical = physical;
        state.given = path;
    }

    private static void rename(Invocation call, ActiveView view) throws IOException {
        String from = Internal.pathOf(argument(call, 0, File.class));
        String to = Internal.pathOf(argument(call, 1, File.class));
        if (!from.isEmpty() && !to.isEmpty()) {
            List<Path> physical = view.physicalPair(view.absolute(from), view.absolute(to), true);
            call.setArgument(0, physical.get(0).toFile());
            call.setArgument(1, physical.get(1).toFile());
        }
    }

    /** The real path of the longest start that exists, and the rest as it is written. */
    private static void canonicalize(Invocation call, ActiveView view) throws IOException, Refusal {
        var file = new File(Internal.pathOf((File) Objects.requireNonNull(call.receiver())));
        if (!view.journal.hasChanges() || file.getPath().contains("\0")) {
            return;
        }
        Path whole = view.absolute(file.getAbsolutePath());
        for (Path start = whole; start != null; start = start.getParent()) {
            Entry entry = view.overlay.resolve(start, true);
            if (entry.exists()) {
                Path canonical = Overlay.rebase(whole, start, entry.path()).normalize();
                // Where no link or dot is on the way, this keeps a name that the locale cannot encode.
                call.returns(canonical.equals(whole) ? file.getAbsolutePath() : canonical.toString());
                return;
            }
            if (entry.isBeyond() && !start.equals(whole)) {
                refuseLoop(entry.physical());
            }
        }
    }

    /** The JDK passes over a start that does not exist, but not one that is a loop of links. */
    private static void refuseLoop(Path physical) throws Refusal {
        try {
            String unused = new File(physical.toString(), "name").getCanonicalPath();
        } catch (IOException e) {
            throw new Refusal(e);
        }
    }

    /** Every failure of input or output comes by here, so this is also where a full disk is noticed. */
    private static void mendMessage(Invocation call, ActiveView view) {
        ThreadViews.State state = ThreadViews.OF_PROCESS.state();
        if (call.argument(0) instanceof String message && message.startsWith(state.physical + " (")) {
            call.setArgument(0, state.given + message.substring(state.physical.length()));
        }
        if (view.journal.hasChanges() && View.isFull(view.overlay.folder)) {
            view.fail("");
        }
    }
}
