package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.BranchCounts;
import dev.unstack.translator.ir.Origin;
import java.util.List;

/** What a program has been seen to do so far. Counts go by an origin's method and offset, and are only hints. */
public interface Profile extends BranchCounts {
    /** The profile of a program that has not run. */
    Profile NONE = new Profile() {};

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
