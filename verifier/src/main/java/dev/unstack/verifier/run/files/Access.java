package dev.unstack.verifier.run.files;

/** What an operation is about to do with a path. */
enum Access {
    /** Reads its attributes, or the target of a link. */
    INSPECT,
    /** Opens it for reading, which for a folder is to list it. */
    READ,
    /** Watches a folder for changes, which happen in its private twin. */
    WATCH,
    /** Opens it for writing, and perhaps creates it. */
    WRITE,
    /** The same, and empties it. */
    OVERWRITE,
    /** Changes its mode, owner or times. */
    SET_ATTRIBUTES,
    /** Creates the name, or links or moves what has it. */
    NAME,
    /** Removes the name, or moves something over it. */
    REMOVE;

    boolean changesNothing() {
        return this == INSPECT || this == READ;
    }
}
