package dev.unstack.translator.ir;

/** The kinds of work by which an instruction mix is reported. */
public enum Category {
    /** Copies a value from one place in the frame to another. */
    MOVE,
    /** Loads a constant. */
    CONSTANT,
    /** Computes, converts or compares numbers. */
    ARITHMETIC,
    /** Works on objects: fields, arrays, allocation, type tests and monitors. */
    MEMORY,
    /** Jumps, branches, switches or throws. */
    BRANCH,
    /** Calls or returns. */
    CALL
}
