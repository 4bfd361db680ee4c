package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Origin;
import java.util.List;

/** What a program has been seen to do so far. Counts go by an origin's method and offset, and are only hints. */
public interface Profile {
    /** The profile of a program that has not run. */
    Profile NONE = new Profile() {};

    /** {@return how often a two-way branch was taken, or was not; zero for both if unknown} */
    default long branchCount(Origin branch, boolean taken) {
        return 0;
    }

    /** {@return the classes of the receivers of a virtual or interface call, most frequent first} */
    default List<Receiver> receivers(Origin call) {
        return List.of();
    }

    /**
     * A class of receiver seen at a call.
     *
     * @param className its internal name
     * @param count how often it was seen
     */
    record Receiver(String className, long count) {}
}
