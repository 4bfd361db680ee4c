package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Origin;

/** Which way a program's branches have been seen to go. Counts go by an origin's method and offset. */
public interface BranchCounts {
    /** The counts of a program that has not run. */
    BranchCounts UNKNOWN = new BranchCounts() {};

    /** {@return how often a two-way branch was taken, or was not; zero for both if unknown} */
    default long branchCount(Origin branch, boolean taken) {
        return 0;
    }
}
