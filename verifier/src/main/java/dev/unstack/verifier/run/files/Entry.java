package dev.unstack.verifier.run.files;

import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A name in a view, and what lies behind it.
 *
 * @param folder the folder that has the name; null for the root
 * @param path the name as the program knows it, with no symbolic link before its last part
 * @param physical what the system must be given to read it; where there is nothing, a path that does not exist either
 * @param real the real file or folder that it stands for, wherever the run has moved it
 * @param isPrivate whether the name is in the view's own tree
 * @param attributes those of the physical file; null where there is none
 */
record Entry(
        @Nullable Entry folder,
        Path path,
        Path physical,
        @Nullable Path real,
        boolean isPrivate,
        @Nullable BasicFileAttributes attributes) {

    /** A path that is left to the system: it leads out of the view, or the way to it fails. */
    static Entry beyond(Path physical) {
        return new Entry(null, physical, physical, null, false, null);
    }

    boolean isBeyond() {
        return folder == null && attributes == null;
    }

    boolean exists() {
        return attributes != null;
    }

    boolean isFolder() {
        return attributes != null && attributes.isDirectory();
    }

    boolean isFile() {
        return attributes != null && attributes.isRegularFile();
    }

    boolean isLink() {
        return attributes != null && attributes.isSymbolicLink();
    }

    /** Whether reading or changing it would reach the real files. */
    boolean isReal() {
        return physical.equals(real);
    }

    Path name() {
        return Objects.requireNonNull(path.getFileName());
    }
}
