package dev.unstack.translator.code;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;

/** Watches functions go through the pipeline. It is called on the translating thread, and must change nothing. */
public interface PassListener {
    /** Ignores everything. */
    PassListener NONE = new PassListener() {};

    /** The pass at this index of the pipeline is about to run. */
    default void before(Function function, Pass pass, int index) {}

    /** The pass at this index of the pipeline has run. */
    default void after(Function function, Pass pass, int index, boolean changed) {}

    /** A pass left a function alone because it would have cost too much. */
    default void skipped(Function function, Pass pass, String reason) {}
}
