package dev.unstack.verifier.run.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.ZipFile;

/** Programs for a JVM of their own, in a folder that has {@code ledger.txt}. The argument chooses one. */
final class FilePrograms {
    private static final Path LEDGER = Path.of("ledger.txt");

    private FilePrograms() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "everyday" -> everyday();
            case "halts" -> {
                Files.writeString(LEDGER, "more\n", APPEND);
                Runtime.getRuntime().halt(0);
            }
            case "children" -> children();
            case "escapes" -> escapes();
            case "holds" -> {
                run("true");
                System.out.println("my turn");
                System.in.read();
            }
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    private static void everyday() throws Exception {
        Files.write(LEDGER, Files.readAllBytes(LEDGER));
        Path out = Files.createDirectory(Path.of("out put"));
        try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
            out.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            try (FileSystem zip = FileSystems.newFileSystem(out.resolve("a.zip"), Map.of("create", "true"))) {
                Files.copy(LEDGER, zip.getPath("entry"));
            }
            System.out.println(watcher.take().pollEvents().get(0).context());
        }
        try (var zip = new ZipFile("out put/a.zip")) {
            zip.getInputStream(zip.getEntry("entry")).transferTo(System.out);
        }
        Files.move(out.resolve("a.zip"), Files.createTempDirectory(out, "kept").resolve("a.zip"));
        new File("gone").mkdir();
        new File("gone").deleteOnExit();
        File.createTempFile("gone", null).deleteOnExit();
        Files.writeString(Path.of("/dev/null"), "nothing");
        try (var device = new FileOutputStream("/dev/stdout")) {
            device.write("through the device\n".getBytes(UTF_8));
        }
        try (var absent = new FileOutputStream("out put/absent/file")) {
            absent.write(0);
        } catch (FileNotFoundException e) {
            e.printStackTrace();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(new File("from the hook")::mkdir));
    }

    private static void children() throws Exception {
        Files.writeString(Path.of("input.txt"), "written in the view\n");
        run("cat", "input.txt");
        run("sh", "-c", "cat input.txt >> ledger.txt");
        System.out.print(Files.readString(LEDGER));
    }

    private static void escapes() {
        attempt(() -> run("true"));
        attempt(() -> {
            var address = UnixDomainSocketAddress.of("socket");
            try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                            .bind(address);
                    var client = SocketChannel.open(address)) {
                return server.isOpen() && client.isConnected() && Files.deleteIfExists(address.getPath());
            }
        });
        attempt(() -> {
            try (var unconnected = SocketChannel.open()) {
                return unconnected.isOpen();
            }
        });
        attempt(() -> InetAddress.getByName("localhost").isLoopbackAddress());
        attempt(() -> {
            String name = System.mapLibraryName("prefs");
            Path library = Files.createTempDirectory("library").resolve(name);
            Files.copy(Path.of(System.getProperty("java.home"), "lib", name), library);
            System.load(library.toString());
            return "loaded";
        });
    }

    private static void attempt(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    private static int run(String... command) throws IOException, InterruptedException {
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }
}
