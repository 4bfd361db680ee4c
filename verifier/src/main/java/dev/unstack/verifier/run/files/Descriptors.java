package dev.unstack.verifier.run.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The files that this process has open, as Linux shows them. */
final class Descriptors {
    private static final Path LINKS = Path.of("/proc/self/fd");
    private static final Path DETAILS = Path.of("/proc/self/fdinfo");
    private static final int FIRST_OF_THE_PROGRAM = 3;

    private Descriptors() {}

    static Path pathOf(int descriptor) throws IOException {
        return Files.readSymbolicLink(LINKS.resolve(Integer.toString(descriptor)));
    }

    /** Lets whoever opened a real file for reading see what the run now writes to its copy. */
    static void redirectReaders(Path real, Path copy) throws IOException {
        if (!Files.isDirectory(LINKS) || !Files.isReadable(copy)) {
            return;
        }
        for (Path name : Disk.namesIn(LINKS)) {
            int descriptor = Integer.parseInt(name.toString());
            try {
                if (descriptor >= FIRST_OF_THE_PROGRAM && Files.isSameFile(LINKS.resolve(name), real)) {
                    redirectIfReading(descriptor, copy);
                }
            } catch (NoSuchFileException | FileNotFoundException e) {
                // It has been closed meanwhile.
            }
        }
    }

    private static void redirectIfReading(int descriptor, Path copy) throws IOException {
        try (var in = new FileInputStream(
                DETAILS.resolve(Integer.toString(descriptor)).toFile())) {
            String[] words = new String(in.readAllBytes(), US_ASCII).split("\\s+", -1); // pos: 0 flags: 0100000
            if (!NioHooks.writes(Integer.parseInt(words[3], 8))) {
                Internal.reopen(descriptor, copy, Long.parseLong(words[1]));
            }
        }
    }
}
