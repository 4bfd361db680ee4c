package dev.unstack.verifier.run.conditions;

/** A change to something that cannot be made the same for all contenders, to see what in the outcome moves with it. */
public enum Variation {
    NONE,

    /** For a program that cannot run with equal identity hashes: HotSpot makes them in another way. */
    OTHER_HASHES,

    /** A thread that starts another waits until that one has ended or blocks. */
    NEW_THREADS_FIRST,

    /** A new thread is held back until the one that started it waits for good, and then the newest runs first. */
    NEW_THREADS_LAST,

    /** Sleeps and the JDK's timeouts last far longer, so that a slow engine gets as much done in them as a fast one. */
    LONGER_WAITS,

    LARGER_STACK,

    LARGER_HEAP,

    /** Requests for a collection are ignored, and the young generation is large. */
    FEWER_COLLECTIONS,

    /** The three before it at once: one run instead of three, where the outcome depends on none. */
    MORE_ROOM;

    /** What an outcome depends on, if it moves with this. */
    public Cause cause() {
        return switch (this) {
            case NONE -> Cause.OUTSIDE;
            case OTHER_HASHES -> Cause.IDENTITY;
            case NEW_THREADS_FIRST, NEW_THREADS_LAST, LONGER_WAITS -> Cause.RACE;
            case LARGER_STACK -> Cause.STACK;
            case LARGER_HEAP, MORE_ROOM -> Cause.HEAP;
            case FEWER_COLLECTIONS -> Cause.COLLECTION;
        };
    }

    /** How many times as long as usual a wait takes. */
    int stretch() {
        return this == LONGER_WAITS ? 30 : 1;
    }

    boolean includes(Variation part) {
        return this == part || this == MORE_ROOM;
    }
}
