package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;

/** Notes what a run uses beyond its view, or refuses it if the run is confined. */
final class EscapeHooks extends ViewHook {
    private static final String REFUSED = "Unstack does not let a program that it has changed ";
    private static final String UNIX_SOCKETS = "sun.nio.ch.UnixDomainSockets";
    private static final String ADDRESS = "java.net.InetAddress";

    private enum Operation {
        START_PROCESS,
        END_PROCESS,
        SOCKET,
        BIND_TO_FILE,
        CONNECT_TO_FILE,
        NAME_LOOKUP,
        LIBRARY,
        FOREIGN_FUNCTIONS
    }

    private final Operation operation;

    private EscapeHooks(Operation operation) {
        this.operation = operation;
    }

    static List<Patch> patches() {
        String withPath = "(Ljava/io/FileDescriptor;Ljava/nio/file/Path;";
        return List.of(
                patch("java.lang.ProcessImpl", "start(", Operation.START_PROCESS),
                patch("sun.nio.ch.Net", "socket(", Operation.SOCKET),
                patch("sun.nio.ch.Net", "serverSocket(", Operation.SOCKET),
                patch(UNIX_SOCKETS, "socket(", Operation.SOCKET),
                patch(UNIX_SOCKETS, "bind" + withPath, Operation.BIND_TO_FILE),
                patch(UNIX_SOCKETS, "connect" + withPath, Operation.CONNECT_TO_FILE),
                patch(
                        "jdk.internal.loader.NativeLibraries",
                        "loadLibrary(Ljava/lang/Class;Ljava/lang/String;Z",
                        Operation.LIBRARY),
                patch("java.lang.foreign.Linker", "nativeLinker(", Operation.FOREIGN_FUNCTIONS)
                        .ifPresent(),
                patch("java.lang.foreign.SymbolLookup", "libraryLookup(", Operation.FOREIGN_FUNCTIONS)
                        .ifPresent());
    }

    /** For what only a confined run may not do. */
    static List<Patch> confiningPatches() {
        return List.of(
                patch("java.lang.ProcessHandleImpl", "destroyProcess(", Operation.END_PROCESS),
                patch(ADDRESS, "getAddressesFromNameService(", Operation.NAME_LOOKUP),
                patch(ADDRESS, "getHostFromNameService(", Operation.NAME_LOOKUP),
                patch(ADDRESS, "isReachable(", Operation.SOCKET));
    }

    private static Patch patch(String owner, String method, Operation operation) {
        return Patch.before(owner, method, new EscapeHooks(operation));
    }

    @Override
    void run(Invocation call, ActiveView view) throws IOException, Refusal {
        switch (operation) {
            case START_PROCESS -> {
                escape(view, Escape.PROCESS);
                ChildCommand.redirect(call, view);
            }
            case SOCKET -> escape(view, Escape.CONNECTION);
            case BIND_TO_FILE -> redirectSocket(call, view, Access.NAME);
            case CONNECT_TO_FILE -> redirectSocket(call, view, Access.INSPECT);
            case LIBRARY -> loadLibrary(call, view);
            case FOREIGN_FUNCTIONS -> escape(view, Escape.NATIVE_CODE);
            case END_PROCESS -> {
                if (view.confined) {
                    throw new Refusal(new UnsupportedOperationException(REFUSED + "end a process"));
                }
            }
            case NAME_LOOKUP -> {
                if (view.confined && call.argument(0) instanceof InetAddress address) {
                    call.returns(address.getHostAddress());
                } else if (view.confined) {
                    throw new Refusal(new UnknownHostException(REFUSED + "look up " + call.argument(0)));
                }
            }
        }
    }

    private static void escape(ActiveView view, Escape escape) throws IOException, Refusal {
        if (!view.confined) {
            view.escape(escape);
            return;
        }
        view.journal.addEscape(escape);
        String message = REFUSED + "use " + escape.description();
        throw new Refusal(
                switch (escape) {
                    case PROCESS -> new IOException(message);
                    case CONNECTION -> new SocketException(message);
                    case NATIVE_CODE -> new UnsatisfiedLinkError(message);
                });
    }

    private static void redirectSocket(Invocation call, ActiveView view, Access access) throws IOException {
        Path path = argument(call, 1, Path.class);
        if (!path.toString().isEmpty()) {
            call.setArgument(1, view.physical(path.toAbsolutePath(), access, access == Access.INSPECT));
        }
    }

    private static void loadLibrary(Invocation call, ActiveView view) throws IOException, Refusal {
        ClassLoader loader = call.argument(0) instanceof Class<?> caller ? caller.getClassLoader() : null;
        String name = argument(call, 1, String.class);
        if (call.argument(0) instanceof Class<?> caller && caller.getName().startsWith("java.util.prefs.")) {
            Patches.install(IoHooks.preferencesPatches());
        }
        boolean ofTheJdk = name.startsWith(System.getProperty("java.home"))
                || argument(call, 2, Boolean.class)
                || loader == null
                || loader == ClassLoader.getPlatformClassLoader();
        if (!ofTheJdk) {
            escape(view, Escape.NATIVE_CODE);
            call.setArgument(
                    1, view.physical(view.absolute(name), Access.INSPECT, true).toString());
        }
    }
}
