package dev.unstack.verifier.translate;

/** The forms that a method takes, in order. */
public enum Stage {
    BYTECODE,
    SSA,
    OPTIMISED,
    REGISTERS
}
