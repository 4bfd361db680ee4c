package dev.unstack.verifier.run.files;

import java.io.IOException;
import java.nio.file.Path;

/**
 * How a run has left one path, where that is not as it found it.
 *
 * @param path absolute, with no symbolic link before its last name
 * @param content the SHA-256 digest of a file, the target of a link, and otherwise empty
 */
public record Change(Path path, Kind kind, String content) {
    /** What is there now. */
    public enum Kind {
        CREATED,
        CHANGED,
        DELETED,
        FOLDER,
        LINK
    }

    /** Whether a regular file is there now. */
    public boolean hasContent() {
        return kind == Kind.CREATED || kind == Kind.CHANGED;
    }

    /** This change, had it written what another file holds. */
    public Change withContentOf(Path file) throws IOException {
        return new Change(path, kind, Changes.digestOf(file));
    }

    /** What the run did to the path, in a few words. */
    public String deed() {
        return switch (kind) {
            case CREATED -> "created, SHA-256 " + content;
            case CHANGED -> "changed, SHA-256 " + content;
            case DELETED -> "deleted";
            case FOLDER -> "made a folder";
            case LINK -> "made a link to " + content;
        };
    }

    /** A path as a report gives it: from the working folder, if it lies in that. */
    public static Path shown(Path path) {
        Path here = Path.of("").toAbsolutePath();
        return path.startsWith(here) && here.getParent() != null ? here.relativize(path) : path;
    }
}
