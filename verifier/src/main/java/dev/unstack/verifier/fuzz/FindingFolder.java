package dev.unstack.verifier.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.diagnose.Culprit;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The folder that holds one subfolder for each finding. A finding is written under a hidden name and then renamed, so
 * it appears whole or not at all. It never takes a name that is in use, even if several processes share the folder.
 */
public final class FindingFolder {
    static final String CLASSES = "classes";

    private static final String INPUT = "input.txt";
    private static final int FORMAT = 1;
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

    /** The seed is part of the name, so the folders of several shards can be copied together. */
    Path saveGenerated(Reproducer reproducer, long seed) throws IOException {
        return save(label(reproducer) + "-" + Long.toHexString(seed), reproducer, seed, Map.of(), null);
    }

    /** Saves a user's program, with its standard input and its resources, by their names on the class path. */
    public Path saveReduced(Reproducer reproducer, Map<String, Path> resources, Path input) throws IOException {
        return save(
                label(reproducer) + "-" + fileName(replay.main().className()),
                reproducer,
                null,
                resources,
                Files.size(input) == 0 ? null : input);
    }

    private static String label(Reproducer reproducer) {
        Culprit culprit = reproducer.passAtFault();
        return fileName(culprit == null ? reproducer.dispute().suspect().name() : culprit.pass());
    }

    private static String fileName(String text) {
        String plain = text.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
        return plain.isEmpty() ? "finding" : plain.substring(0, Math.min(plain.length(), LONGEST_LABEL));
    }

    private Path save(
            String name, Reproducer reproducer, @Nullable Long seed, Map<String, Path> resources, @Nullable Path input)
            throws IOException {
        Path draft = Files.createDirectories(root.resolve(".unfinished-" + UUID.randomUUID()));
        try {
            String command = Replay.quote(replay.compare(reproducer.dispute()));
            if (input != null) {
                Files.copy(input, draft.resolve(INPUT));
                command += " < " + INPUT;
            }
            writeProgram(draft, reproducer, resources, command);
            writeDescription(draft, reproducer, seed, command);
            for (int attempt = 1; ; attempt++) {
                Path target = root.resolve(attempt == 1 ? name : name + "-" + attempt);
                String test = TestSource.of(
                        reproducer,
                        replay,
                        target.resolve(CLASSES),
                        !resources.isEmpty(),
                        input == null ? null : target.resolve(INPUT));
                write(
                        draft.resolve(TestSource.CLASS_NAME + ".java"),
                        test.lines().toList());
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

    private void writeProgram(Path draft, Reproducer reproducer, Map<String, Path> resources, String command)
            throws IOException {
        reproducer.classes().writeTo(draft.resolve(CLASSES));
        for (Map.Entry<String, Path> resource : resources.entrySet()) {
            Path copy = draft.resolve(CLASSES).resolve(resource.getKey());
            Files.createDirectories(copy.getParent());
            Files.copy(resource.getValue(), copy);
        }
        write(draft.resolve("listing.txt"), Listing.of(reproducer.classes()));
        Path script = draft.resolve("replay.sh");
        write(script, List.of("#!/bin/sh", "cd \"$(dirname \"$0\")\" && exec \"${UNSTACK:-unstack}\" " + command));
        script.toFile().setExecutable(true, false);
    }

    private void writeDescription(Path draft, Reproducer reproducer, @Nullable Long seed, String command)
            throws IOException {
        List<String> compare = replay.compare(reproducer.dispute());
        List<String> lines = new ArrayList<>(reproducer.lines());
        lines.addAll(List.of("", "Replay, in this folder:", "  unstack " + command));
        if (seed != null) {
            lines.addAll(List.of("Generate it again, from its seed:", "  unstack " + Replay.quote(replay.fuzz(seed))));
        }
        write(draft.resolve("README.txt"), lines);

        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        // A string, since many readers of JSON would round a number of 64 bits.
        json.addProperty("seed", seed == null ? null : seed.toString());
        json.addProperty("title", reproducer.title());
        json.addProperty("reference", reproducer.dispute().reference().name());
        json.addProperty("suspect", reproducer.dispute().suspect().name());
        json.addProperty("bytecodesBefore", reproducer.originalSize());
        json.addProperty("bytecodesAfter", reproducer.classes().instructionCount());
        json.add("replay", gson.toJsonTree(compare));
        json.add("diagnosis", gson.toJsonTree(reproducer.diagnosis()));
        write(draft.resolve("finding.json"), List.of(gson.toJson(json)));
    }

    /** A program's text may hold half of a surrogate pair, which {@code Files.write} of lines would refuse. */
    private static void write(Path file, List<String> lines) throws IOException {
        Files.write(file, (String.join("\n", lines) + "\n").getBytes(UTF_8));
    }
}
