package dev.unstack.verifier.run.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a view knows besides its private files. Each fact is appended to a file before it takes effect, so that the
 * parent can read them however the run has ended. Readers take no lock.
 */
final class Journal {
    /** The real folder that a private one stands for, with its mode and time as they then were. */
    record Origin(Path path, int mode, FileTime time) {}

    /** A real file, and the private copy that has taken over its content. */
    record Copy(Path original, Path file) {}

    private enum Fact {
        FOLDER,
        DETACHED,
        CLAIMED,
        COPIED,
        TEMPORARY,
        ESCAPE,
        APART
    }

    private final Path file;
    private final Map<String, Origin> origins = new ConcurrentHashMap<>();
    private final Map<String, Copy> copies = new ConcurrentHashMap<>();
    private final Set<Path> claimed = ConcurrentHashMap.newKeySet();
    private final Set<String> temporaries = ConcurrentHashMap.newKeySet();
    private final Set<Escape> escapes = ConcurrentHashMap.newKeySet();
    private volatile boolean apart;
    private volatile boolean hasChanges;

    Journal(Path folder) {
        file = folder.resolve("journal");
    }

    /** The journal that a run has left. A last line that it could not finish is ignored. */
    static Journal read(Path folder) throws IOException {
        var journal = new Journal(folder);
        if (Files.exists(journal.file)) {
            String[] lines = Files.readString(journal.file).split("\n", -1);
            for (int i = 0; i < lines.length - 1; i++) {
                String[] words = lines[i].split(" ", -1);
                journal.apply(Fact.valueOf(words[0]), Arrays.copyOfRange(words, 1, words.length));
            }
        }
        return journal;
    }

    /** False as long as the view is the same as the real files. */
    boolean hasChanges() {
        return hasChanges;
    }

    @Nullable
    Origin originOf(BasicFileAttributes privateFolder) {
        return origins.get(Disk.keyOf(privateFolder));
    }

    void addFolder(Path privateFolder, Origin origin) throws IOException {
        String key = Disk.keyOf(privateFolder);
        add(Fact.FOLDER, key, textOf(origin.path()), Integer.toString(origin.mode()), nanosOf(origin.time()));
    }

    /** Makes a private folder stand for no real one, so that its key may pass to another. */
    void detach(Path privateFolder) throws IOException {
        add(Fact.DETACHED, Disk.keyOf(privateFolder));
    }

    /** The real names that no longer show through: the private folder has them, or the run has removed them. */
    Set<Path> claimed() {
        return Collections.unmodifiableSet(claimed);
    }

    boolean isClaimed(Path real) {
        return claimed.contains(real);
    }

    void claim(Path real) throws IOException {
        add(Fact.CLAIMED, textOf(real));
    }

    @Nullable
    Copy copyOf(BasicFileAttributes realFile) {
        return copies.isEmpty() ? null : copies.get(Disk.keyOf(realFile));
    }

    Collection<Copy> copies() {
        return Collections.unmodifiableCollection(copies.values());
    }

    void addCopy(Copy copy) throws IOException {
        add(Fact.COPIED, Disk.keyOf(copy.original()), textOf(copy.original()), textOf(copy.file()));
    }

    /** Notes a random name by its longest number, which also marks the names that a program derives from it. */
    void addTemporary(String name) throws IOException {
        String longest = "";
        for (String number : numbersIn(name)) {
            longest = number.length() >= longest.length() ? number : longest;
        }
        if (!longest.isEmpty()) {
            add(Fact.TEMPORARY, longest);
        }
    }

    boolean isTemporary(Path path) {
        return !temporaries.isEmpty() && !Collections.disjoint(temporaries, numbersIn(path.toString()));
    }

    Set<Escape> escapes() {
        return Collections.unmodifiableSet(escapes);
    }

    void addEscape(Escape escape) throws IOException {
        if (!escapes.contains(escape)) {
            add(Fact.ESCAPE, escape.name());
        }
    }

    /** Whether a child process was started while the view differed from the real files. */
    boolean isApart() {
        return apart;
    }

    void setApart() throws IOException {
        add(Fact.APART);
    }

    private synchronized void add(Fact fact, String... words) throws IOException {
        var line = new StringBuilder(fact.name());
        for (String word : words) {
            line.append(' ').append(word);
        }
        // Not a channel, which an interrupt of the program's thread would close.
        try (var out = new FileOutputStream(file.toFile(), true)) {
            out.write(line.append('\n').toString().getBytes(UTF_8));
        }
        apply(fact, words);
    }

    private void apply(Fact fact, String[] words) {
        switch (fact) {
            case FOLDER ->
                origins.put(
                        words[0],
                        new Origin(
                                pathOf(words[1]),
                                Integer.parseInt(words[2]),
                                FileTime.from(Long.parseLong(words[3]), NANOSECONDS)));
            case DETACHED -> origins.remove(words[0]);
            case CLAIMED -> claimed.add(pathOf(words[0]));
            case COPIED -> copies.put(words[0], new Copy(pathOf(words[1]), pathOf(words[2])));
            case TEMPORARY -> temporaries.add(words[0]);
            case ESCAPE -> escapes.add(Escape.valueOf(words[0]));
            case APART -> apart = true;
        }
        if (fact == Fact.FOLDER || fact == Fact.COPIED) {
            hasChanges = true;
        }
    }

    private static List<String> numbersIn(String text) {
        return List.of(text.split("\\D+"));
    }

    private static String nanosOf(FileTime time) {
        return Long.toString(time.to(NANOSECONDS));
    }

    /** A URI has no spaces, and keeps the bytes of a name that the locale cannot decode. */
    private static String textOf(Path path) {
        return path.toUri().toString();
    }

    private static Path pathOf(String text) {
        return Path.of(URI.create(text));
    }
}
