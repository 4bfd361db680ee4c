package dev.unstack.verifier.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Holds on disk as much of many runs' long outputs as it takes to show where they part. Runs that print the same share
 * one copy, and of a run that parts from the others it keeps only the chunk where it does.
 */
final class ChunkStore {
    private final ScratchFolder folder;
    /** By the digest of some output, that of the first continuation of it. */
    private final Map<String, String> successors = new HashMap<>();

    ChunkStore(ScratchFolder folder) {
        this.folder = folder;
    }

    /** Stores a chunk, and says whether what follows it is wanted too. */
    synchronized boolean keep(String before, String digest, byte[] chunk) throws IOException {
        if (!Files.exists(file(digest))) {
            folder.write(file(digest), chunk);
        }
        return isFirstToFollow(before, digest);
    }

    /** Whether no run has continued this output in another way. */
    synchronized boolean isFirstToFollow(String before, String digest) {
        return successors.computeIfAbsent(before, unused -> digest).equals(digest);
    }

    Path file(String digest) {
        return folder.path().resolve(digest + ".output");
    }

    static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
