package dev.unstack.verifier.run.conditions;

/** A change to something that cannot be made the same for all contenders, to see what in the outcome moves with it. */
public enum Variation {
    NONE,

    /** A thread that starts another waits until that one has ended or blocks. */
    NEW_THREADS_FIRST,

    /** A new thread is held back until the one that started it waits for good, and then the newest runs first. */
    NEW_THREADS_LAST,

    LARGER_STACK,

    LARGER_HEAP,

    /** Requests for a collection are ignored, and the young generation is large. */
    FEWER_COLLECTIONS,

    /** The three before it at once: one run instead of three, where the outcome depends on none. */
    MORE_ROOM;

    boolean includes(Variation part) {
        return this == part || this == MORE_ROOM;
    }
}
