package dev.unstack.verifier;

/**
 * An instruction, and how often a run started it.
 *
 * @param instruction what it is
 * @param executed the count, with the times that it threw
 */
public record InstructionCount(MachineInstruction instruction, long executed) {}
