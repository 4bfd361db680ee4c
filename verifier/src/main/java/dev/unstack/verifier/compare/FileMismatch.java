package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.FileEffects;
import dev.unstack.verifier.run.files.Change;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the first path that some runs have left differently, and the place in it. */
final class FileMismatch {
    /** As in Git, a file is binary if there is a zero byte this near its start. */
    private static final int SNIFFED_BYTES = 8000;

    private static final int BYTES_SHOWN = 16;

    private FileMismatch() {}

    /** Returns null if all have left the same files. */
    static @Nullable FirstMismatch among(List<FileEffects> runs) {
        List<Map<Path, Change>> byPath = new ArrayList<>();
        SortedSet<Path> paths = new TreeSet<>();
        for (FileEffects run : runs) {
            Map<Path, Change> changes = new HashMap<>();
            run.changes().forEach(change -> changes.put(change.path(), change));
            byPath.add(changes);
            paths.addAll(changes.keySet());
        }
        for (Path path : paths) {
            List<@Nullable Change> changes = new ArrayList<>();
            byPath.forEach(run -> changes.add(run.get(path)));
            if (changes.stream().distinct().count() > 1) {
                return in(path, changes, runs);
            }
        }
        return null;
    }

    private static FirstMismatch in(Path path, List<@Nullable Change> changes, List<FileEffects> runs) {
        String part = "file " + Change.shown(path);
        List<Path> contents = new ArrayList<>();
        List<String> behaviours = new ArrayList<>();
        for (Change change : changes) {
            Path content = change == null ? null : runs.get(behaviours.size()).contentOf(change);
            if (content != null) {
                contents.add(content);
            }
            behaviours.add(change == null ? "<left as it was>" : "<" + change.deed() + ">");
        }
        try {
            FirstMismatch inside = contents.size() == runs.size() ? inContents(part, contents) : null;
            return inside != null ? inside : new FirstMismatch(part, 0, behaviours);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable FirstMismatch inContents(String part, List<Path> files) throws IOException {
        long offset = Long.MAX_VALUE;
        boolean isBinary = false;
        for (Path file : files) {
            long mismatch = Files.mismatch(files.get(0), file);
            offset = mismatch < 0 ? offset : Math.min(offset, mismatch);
            for (byte each : read(file, 0, SNIFFED_BYTES)) {
                isBinary |= each == 0;
            }
        }
        if (offset == Long.MAX_VALUE) {
            return null;
        } else if (!isBinary) {
            List<FirstMismatch.Source> sources = files.stream()
                    .<FirstMismatch.Source>map(file -> () -> Files.newInputStream(file))
                    .toList();
            return FirstMismatch.inStreams(part, sources, Long.MAX_VALUE);
        }
        List<String> values = new ArrayList<>();
        for (Path file : files) {
            byte[] bytes = read(file, offset, BYTES_SHOWN);
            values.add(
                    bytes.length == 0
                            ? "<end of file>"
                            : HexFormat.ofDelimiter(" ").formatHex(bytes));
        }
        return new FirstMismatch(part + ", from byte " + offset, 0, values);
    }

    private static byte[] read(Path file, long offset, int length) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            return in.readNBytes(length);
        }
    }
}
