package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.run.Transformed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The folder that holds one subfolder for each finding. A finding is written under a hidden name and then renamed, so
 * it appears whole or not at all. It never takes a name that is in use, even if several processes share the folder.
 */
public final class FindingFolder {
    static final String CLASSES = "classes";

    static final String AFTER = "after";
    static final String DESCRIPTION = "finding.json";

    private static final int LONGEST_LABEL = 40;

    private final Path root;
    private final Replay replay;

    /**
     * Checks now what would otherwise fail hours later. The folder itself is made for the first finding.
     *
     * @throws BadInputException if findings could not be saved there
     */
    public FindingFolder(Path root, Replay replay) {
        this.root = root;
        this.replay = replay;
        Path existing = root.toAbsolutePath();
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            String problem = Files.isDirectory(existing) ? " is not writable" : " is not a folder";
            throw new BadInputException(root + ": cannot hold findings: " + existing + problem);
        }
    }

    String mainClass() {
        return replay.main().className();
    }

    /** What campaigns have saved here. */
    List<EarlierFinding> findings() {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(root)) {
            return folders.filter(folder -> !folder.getFileName().toString().startsWith("."))
                    .sorted()
                    .flatMap(folder -> EarlierFinding.in(folder).stream())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The seed is part of the name, so the folders of several shards can be copied together. */
    Path saveGenerated(Reproducer reproducer, Fault fault, long seed) throws IOException {
        return save(label(reproducer) + "-" + Long.toHexString(seed), reproducer, seed, fault, Map.of(), null);
    }

    /** Saves a user's program, with its standard input and its resources, by their names on the class path. */
    public Path saveReduced(Reproducer reproducer, Map<String, Path> resources, Path input) throws IOException {
        return save(
                label(reproducer) + "-" + fileName(replay.main().className()),
                reproducer,
                null,
                null,
                resources,
                Files.size(input) == 0 ? null : input);
    }

    private static String label(Reproducer reproducer) {
        if (reproducer.pair().suspect() instanceof Transformed) {
            return reproducer.symptom().kind().toString();
        }
        Culprit culprit = reproducer.passAtFault();
        return fileName(culprit == null ? reproducer.pair().suspect().name() : culprit.pass());
    }

    private static String fileName(String text) {
        String plain = text.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
        return plain.isEmpty() ? "finding" : plain.substring(0, Math.min(plain.length(), LONGEST_LABEL));
    }

    private Path save(
            String name,
            Reproducer reproducer,
            @Nullable Long seed,
            @Nullable Fault fault,
            Map<String, Path> resources,
            @Nullable Path input)
            throws IOException {
        Path draft = Files.createDirectories(root.resolve(".unfinished-" + UUID.randomUUID()));
        try {
            FindingFiles files = new FindingFiles(draft, reproducer, replay, resources, input);
            files.write(seed, fault);
            for (int attempt = 1; ; attempt++) {
                Path target = root.resolve(attempt == 1 ? name : name + "-" + attempt);
                files.writeTest(target);
                if (rename(draft, target)) {
                    return target;
                }
            }
        } finally {
            if (Files.exists(draft)) {
                PathUtils.deleteDirectory(draft);
            }
        }
    }

    /** If another process takes the name after the test, the move fails, as its folder is never empty. */
    private static boolean rename(Path draft, Path target) throws IOException {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileSystemException e) {
            if (Files.exists(target)) {
                return false;
            }
            throw e;
        }
    }
}
