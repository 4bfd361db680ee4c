package dev.unstack.translator.ir;

/** What an operation may do besides computing its result. An operation with no effect is pure. */
public enum Effect {
    /** May throw because of its operands: a null, an index, a zero divisor, a failed cast. */
    THROWS,
    /** Resolves a symbol, which may load classes, and throws a {@link LinkageError} each time if it cannot. */
    LINKS,
    /** May run a class initialiser, and so any code at all. */
    INITIALISES,
    /** Makes an object with an identity of its own, or runs out of memory. */
    ALLOCATES,
    /** Reads a field or an array element. It also orders memory if the field turns out to be volatile. */
    READS,
    /** Writes a field or an array element. It also orders memory if the field turns out to be volatile. */
    WRITES,
    /** Takes or releases a lock, and so orders memory. */
    SYNCHRONISES,
    /** Runs other code, which may have any effect. */
    CALLS,
    /** Is part of the control flow, and so cannot be moved or removed on its own. */
    CONTROLS
}
