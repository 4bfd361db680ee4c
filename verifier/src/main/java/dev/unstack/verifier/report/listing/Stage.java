package dev.unstack.verifier.report.listing;

/** The forms that a method takes, in order. */
public enum Stage {
    BYTECODE,
    SSA,
    OPTIMISED,
    REGISTERS
}
