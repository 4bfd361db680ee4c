package dev.unstack.verifier.run.files;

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
}
