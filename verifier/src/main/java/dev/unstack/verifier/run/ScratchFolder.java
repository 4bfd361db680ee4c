package dev.unstack.verifier.run;

import dev.unstack.verifier.run.files.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder that goes when it is closed. */
public final class ScratchFolder implements AutoCloseable {
    private static final long BYTES_WHEN_FULL = 1 << 20;

    private final Path path;
    private final AtomicInteger named = new AtomicInteger();

    public ScratchFolder() throws IOException {
        path = Files.createTempDirectory("unstack");
    }

    public Path path() {
        return path;
    }

    /** Names a new file in the folder, without making it. */
    Path next(String role) {
        return path.resolve(named.incrementAndGet() + "." + role);
    }

    /** A failure is the folder's, and must not pass for the program's doing. */
    void write(Path file, byte[] bytes, OpenOption... options) throws IOException {
        try {
            Files.write(file, bytes, options);
        } catch (IOException e) {
            throw failure(String.valueOf(e.getMessage()));
        }
    }

    /** Explains why another process has left nothing here, if the disk is the reason. */
    void requireSpace() throws IOException {
        if (Files.getFileStore(path).getUsableSpace() < BYTES_WHEN_FULL) {
            throw failure("the disk is full");
        }
    }

    private IOException failure(String cause) {
        return new IOException("cannot write to the temporary folder " + path.getParent() + ": " + cause);
    }

    @Override
    public void close() throws IOException {
        View.deleteAllIn(path);
        PathUtils.deleteDirectory(path);
    }
}
