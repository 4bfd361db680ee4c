package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings {@code java.nio} into the view, at the one class through which it calls the system. Its callers put the
 * program's own paths into their exceptions.
 */
final class NioHooks extends ViewHook {
    private static final int ACCESS_MODE = 3;

    private enum Operation {
        FOLLOWING,
        NOT_FOLLOWING,
        /** Its flags, the last argument, say whether it follows a link. */
        AS_FLAGGED,
        OPEN,
        RENAME,
        LINK,
        REAL_PATH,
        /** Changes attributes through a descriptor, which may have been opened only for reading. */
        DESCRIPTOR
    }

    /** Looked up when first needed, since they differ between processors. */
    private static final class Flags {
        static final int EXCLUSIVE = Internal.constant("O_EXCL");
        static final int TRUNCATE = Internal.constant("O_TRUNC");
        static final int NO_FOLLOW = Internal.constant("O_NOFOLLOW");
        static final int AT_NO_FOLLOW = Internal.constant("AT_SYMLINK_NOFOLLOW");

        private Flags() {}
    }

    private final Operation operation;
    private final Access access;

    /** Which argument is the path. An int just before it is the descriptor of the folder where it starts. */
    private final int index;

    private NioHooks(Operation operation, Access access, int index) {
        this.operation = operation;
        this.access = access;
        this.index = index;
    }

    static List<Patch> patches() {
        List<Patch> patches = new ArrayList<>(List.of(
                patch("open(", Operation.OPEN, Access.READ, 0),
                patch("openat(", Operation.OPEN, Access.READ, 1),
                patch("opendir(", Operation.FOLLOWING, Access.READ, 0),
                patch("stat(", Operation.FOLLOWING, Access.INSPECT, 0),
                patch("stat2(", Operation.FOLLOWING, Access.INSPECT, 0).ifPresent(),
                patch("statvfs(", Operation.FOLLOWING, Access.INSPECT, 0),
                patch("access(", Operation.FOLLOWING, Access.INSPECT, 0),
                patch("exists(", Operation.FOLLOWING, Access.INSPECT, 0).ifPresent(),
                patch("lstat(", Operation.NOT_FOLLOWING, Access.INSPECT, 0),
                patch("readlink(", Operation.NOT_FOLLOWING, Access.INSPECT, 0),
                patch("fstatat(", Operation.AS_FLAGGED, Access.INSPECT, 1),
                patch("realpath(", Operation.REAL_PATH, Access.INSPECT, 0),
                patch("mkdir(", Operation.NOT_FOLLOWING, Access.NAME, 0),
                patch("mknod(", Operation.NOT_FOLLOWING, Access.NAME, 0),
                patch("symlink(", Operation.NOT_FOLLOWING, Access.NAME, 1),
                patch("link(", Operation.LINK, Access.NAME, 0),
                patch("rename(", Operation.RENAME, Access.NAME, 0),
                patch("renameat(", Operation.RENAME, Access.NAME, 1),
                patch("unlink(", Operation.NOT_FOLLOWING, Access.NAME, 0),
                patch("unlinkat(", Operation.NOT_FOLLOWING, Access.REMOVE, 1),
                patch("rmdir(", Operation.NOT_FOLLOWING, Access.REMOVE, 0),
                setter("chmod(", Operation.FOLLOWING, 0),
                setter("chown(", Operation.FOLLOWING, 0),
                setter("lchown(", Operation.NOT_FOLLOWING, 0),
                setter("utimes(", Operation.FOLLOWING, 0).ifPresent(),
                setter("lutimes(", Operation.NOT_FOLLOWING, 0).ifPresent(),
                setter("fchmodat(", Operation.AS_FLAGGED, 1).ifPresent(),
                setter("utimensat(", Operation.AS_FLAGGED, 1).ifPresent(),
                setter("fsetxattr(", Operation.DESCRIPTOR, 0),
                setter("fremovexattr(", Operation.DESCRIPTOR, 0),
                Patch.beforeCalls(
                                "sun.nio.fs.LinuxWatchService$Poller",
                                "asNativeBuffer(",
                                new NioHooks(Operation.FOLLOWING, Access.WATCH, 0))
                        .ifPresent()));
        // Some JDKs have these as natives, so they are met at their callers.
        var descriptor = new NioHooks(Operation.DESCRIPTOR, Access.SET_ATTRIBUTES, 0);
        for (String owner : List.of("UnixFileAttributeViews$%s", "UnixSecureDirectoryStream$%sFileAttributeViewImpl")) {
            for (String method : List.of("futimes(", "futimens(", "fchmod(", "fchown(")) {
                String view = owner.replace("%s", method.startsWith("fu") ? "Basic" : "Posix");
                patches.add(Patch.beforeCalls("sun.nio.fs." + view, method, descriptor)
                        .ifPresent());
            }
        }
        return patches;
    }

    private static Patch patch(String method, Operation operation, Access access, int index) {
        return Patch.before(Internal.DISPATCHER, method, new NioHooks(operation, access, index));
    }

    private static Patch setter(String method, Operation operation, int index) {
        return patch(method, operation, Access.SET_ATTRIBUTES, index);
    }

    static boolean writes(int openFlags) {
        return (openFlags & ACCESS_MODE) != 0;
    }

    @Override
    void run(Invocation call, ActiveView view) throws IOException {
        boolean opensToWrite = operation == Operation.OPEN && writes(argument(call, index + 1, Integer.class));
        if (access.changesNothing() && !opensToWrite && !view.journal.hasChanges()) {
            return;
        }
        switch (operation) {
            case FOLLOWING, NOT_FOLLOWING -> redirect(call, view, access, operation == Operation.FOLLOWING);
            case AS_FLAGGED -> {
                int last = call.argumentCount() - (access == Access.INSPECT ? 2 : 1); // fstatat ends with its result
                redirect(call, view, access, (argument(call, last, Integer.class) & Flags.AT_NO_FOLLOW) == 0);
            }
            case OPEN -> open(call, view, argument(call, index + 1, Integer.class));
            case RENAME, LINK -> {
                int second = 2 * index + 1;
                List<Path> physical = view.physicalPair(
                        pathAt(index, call, view), pathAt(second, call, view), operation == Operation.RENAME);
                setPath(index, call, physical.get(0));
                setPath(second, call, physical.get(1));
            }
            case REAL_PATH -> {
                Entry entry = view.overlay.resolve(pathAt(index, call, view), true);
                if (entry.exists()) {
                    call.returns(Internal.bytesOf(entry.path()).clone());
                }
                setPath(index, call, entry.physical());
            }
            case DESCRIPTOR -> makePrivate(argument(call, 0, Integer.class), view);
        }
    }

    private void open(Invocation call, ActiveView view, int flags) throws IOException {
        boolean follow = (flags & Flags.NO_FOLLOW) == 0;
        if (!writes(flags)) {
            redirect(call, view, Access.READ, follow);
        } else if ((flags & Flags.EXCLUSIVE) != 0) {
            redirect(call, view, Access.NAME, false);
        } else {
            redirect(call, view, (flags & Flags.TRUNCATE) != 0 ? Access.OVERWRITE : Access.WRITE, follow);
        }
    }

    private static void makePrivate(int descriptor, ActiveView view) throws IOException {
        Path open = Descriptors.pathOf(descriptor);
        Path physical = view.physicalForAttributes(open);
        if (!physical.equals(open)) {
            Internal.reopen(descriptor, physical, 0);
        }
    }

    private void redirect(Invocation call, ActiveView view, Access use, boolean follow) throws IOException {
        setPath(index, call, view.physical(pathAt(index, call, view), use, follow));
    }

    private static Path pathAt(int index, Invocation call, ActiveView view) throws IOException {
        Object given = argument(call, index, Object.class);
        Path path = given instanceof byte[] bytes ? Internal.pathOf(bytes) : (Path) given;
        Path named = path.toString().isEmpty() ? Path.of(".") : path;
        if (index > 0 && call.argument(index - 1) instanceof Integer folder && folder >= 0) {
            return view.overlay.pathOfFolder(Descriptors.pathOf(folder)).resolve(named);
        }
        return named.toAbsolutePath();
    }

    /** The path is absolute, so the system ignores a descriptor that comes with it. */
    private static void setPath(int index, Invocation call, Path physical) {
        call.setArgument(index, call.argument(index) instanceof byte[] ? Internal.bytesOf(physical) : physical);
    }
}
