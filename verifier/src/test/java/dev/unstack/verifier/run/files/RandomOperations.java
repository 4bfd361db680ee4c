package dev.unstack.verifier.run.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A seeded sequence of operations on the files under a folder, and a log of all that they return or throw. */
final class RandomOperations {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<String> MODES = List.of("rwxr-xr-x", "r-xr-xr-x", "rwx------", "rwxrwxrwx");

    /** Times up to this one have been set on purpose, so they are the same in both folders. */
    static final long OLD_MILLIS = 1_000_000_000_000L;

    private interface Operation {
        Object on(Path path) throws Exception;
    }

    private final Path root;
    private final Random random;
    private final List<InputStream> readers = new ArrayList<>();
    private final List<Operation> operations = new ArrayList<>();

    private RandomOperations(Path root, long seed) {
        this.root = root;
        random = new Random(seed);
        for (int i = 0; i < 3; i++) {
            addNames();
        }
        addContents();
        addAttributes();
        addQuestions();
    }

    static List<String> perform(Path root, long seed, int count) throws IOException {
        var sequence = new RandomOperations(root, seed);
        List<String> log = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            log.add(sequence.next().replace(root.toString(), "ROOT"));
        }
        for (InputStream reader : sequence.readers) {
            try (reader) {
                log.add(new String(reader.readAllBytes(), UTF_8));
            }
        }
        return log;
    }

    private String next() {
        int index = random.nextInt(operations.size());
        Path path = path();
        String call = index + " " + path + ": ";
        try {
            return call + operations.get(index).on(path);
        } catch (Exception e) {
            return call + e + " at " + e.getStackTrace()[0];
        }
    }

    /** Links lead only to such paths too, so nothing outside the root is changed. */
    private Path path() {
        Path path = root.resolve(relative());
        return random.nextInt(25) == 0 ? path.resolve(".") : path;
    }

    private Path relative() {
        Path path = Path.of(pick(NAMES));
        for (int depth = 1; depth < 3 && random.nextInt(5) < 2; depth++) {
            path = path.resolve(pick(NAMES));
        }
        return path;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private byte[] text() {
        return ("text" + random.nextInt(3)).getBytes(UTF_8);
    }

    private void addNames() {
        operations.add(Files::createDirectory);
        operations.add(Files::createDirectories);
        operations.add(path -> path.toFile().mkdirs());
        operations.add(path -> Files.write(path, text()));
        operations.add(path -> random.nextBoolean() ? path.toFile().createNewFile() : Files.createFile(path));
        operations.add(path -> path.toFile().delete());
        operations.add(Files::deleteIfExists);
        operations.add(path -> path.toFile().renameTo(path().toFile()));
        operations.add(path -> Files.move(path, path(), pick(List.of(REPLACE_EXISTING, ATOMIC_MOVE, NOFOLLOW_LINKS))));
        operations.add(path -> random.nextBoolean()
                ? Files.createSymbolicLink(path, random.nextBoolean() ? relative() : path())
                : Files.createLink(path, path()));
    }

    private void addContents() {
        operations.add(path -> Files.write(path, text(), APPEND));
        operations.add(path -> Files.write(path, text(), WRITE, NOFOLLOW_LINKS));
        operations.add(path -> Files.write(path, text(), CREATE, DELETE_ON_CLOSE));
        operations.add(path -> Files.copy(path, path(), pick(List.of(REPLACE_EXISTING, COPY_ATTRIBUTES))));
        operations.add(path -> {
            try (var out = new FileOutputStream(path.toFile(), random.nextBoolean())) {
                out.write(text());
                return "written";
            }
        });
        operations.add(path -> {
            try (var file = new RandomAccessFile(path.toFile(), pick(List.of("r", "rw")))) {
                file.seek(random.nextInt(5));
                file.write(text());
                return file.length();
            }
        });
        operations.add(path -> {
            try (FileChannel channel = FileChannel.open(path, READ, WRITE);
                    FileLock lock = channel.lock()) {
                channel.map(FileChannel.MapMode.READ_WRITE, 0, 5).put(text());
                return lock.isShared();
            }
        });
        operations.add(path -> {
            try (var channel = AsynchronousFileChannel.open(path, WRITE)) {
                return channel.write(ByteBuffer.wrap(text()), 1).get();
            }
        });
        operations.add(path -> readers.add(new FileInputStream(path.toFile())));
        operations.add(this::throughSecureStream);
    }

    private Object throughSecureStream(Path path) throws IOException {
        try (var folder = (SecureDirectoryStream<Path>) Files.newDirectoryStream(path.getParent())) {
            Path name = path.getFileName();
            PosixFileAttributeView view = random.nextBoolean()
                    ? folder.getFileAttributeView(PosixFileAttributeView.class)
                    : folder.getFileAttributeView(name, PosixFileAttributeView.class);
            switch (random.nextInt(6)) {
                case 0 -> folder.deleteFile(name);
                case 1 -> folder.deleteDirectory(name);
                case 2 -> folder.move(name, folder, relative());
                case 3 -> folder.newByteChannel(name, Set.of(WRITE, CREATE)).close();
                case 4 -> view.setPermissions(PosixFilePermissions.fromString(pick(MODES)));
                default -> view.setTimes(oldTime(), oldTime(), null);
            }
            return PosixFilePermissions.toString(view.readAttributes().permissions());
        }
    }

    private FileTime oldTime() {
        return FileTime.fromMillis(OLD_MILLIS - 1000L * random.nextInt(1000));
    }

    private void addAttributes() {
        operations.add(path -> Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(pick(MODES))));
        operations.add(path -> path.toFile().setWritable(random.nextBoolean()));
        operations.add(path -> path.toFile().setReadOnly());
        operations.add(path -> Files.setLastModifiedTime(path, oldTime()));
        operations.add(path -> Files.setAttribute(path, "lastModifiedTime", oldTime(), NOFOLLOW_LINKS));
        operations.add(path -> path.toFile().setLastModified(oldTime().toMillis()));
    }

    private void addQuestions() {
        operations.add(path -> new String(Files.readAllBytes(path), UTF_8));
        operations.add(Files::readSymbolicLink);
        operations.add(Path::toRealPath);
        operations.add(path -> path.resolve("../a").toFile().getCanonicalPath().startsWith(root + "/"));
        operations.add(path -> path.toFile().getCanonicalPath());
        operations.add(path -> Files.isSameFile(path, path()));
        operations.add(path -> List.of(Files.exists(path), Files.isDirectory(path), Files.isWritable(path)));
        operations.add(path -> {
            File file = path.toFile();
            String[] names = file.list();
            return List.of(
                    file.exists(),
                    file.canWrite(),
                    file.isFile() ? file.length() : 0,
                    Math.min(file.lastModified(), OLD_MILLIS),
                    names == null ? "no list" : new TreeSet<>(List.of(names)));
        });
        operations.add(path -> describe(root));
    }

    /** All that is under a folder, by relative path. */
    static SortedMap<String, String> describe(Path root) throws IOException {
        SortedMap<String, String> description = new TreeMap<>();
        Map<Object, Path> firstNames = new HashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted().toList()) {
                String text = contentOf(path).replace(root.toString(), "ROOT");
                if (!Files.isSymbolicLink(path)) {
                    firstNames.putIfAbsent(Files.getAttribute(path, "fileKey"), root.relativize(path));
                    text += " " + PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                            + " " + Math.min(Files.getLastModifiedTime(path).toMillis(), OLD_MILLIS)
                            + " " + firstNames.get(Files.getAttribute(path, "fileKey"));
                }
                description.put(root.relativize(path).toString(), text);
            }
        }
        return description;
    }

    static String contentOf(Path path) throws IOException {
        if (Files.isSymbolicLink(path)) {
            return "link:" + Files.readSymbolicLink(path);
        }
        return Files.isDirectory(path) ? "folder" : "file:" + Files.readString(path);
    }
}
