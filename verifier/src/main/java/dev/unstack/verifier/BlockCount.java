package dev.unstack.verifier;

import java.util.List;

/**
 * A basic block of a method that a run entered. It starts at the method's entry, at a target or a handler, or after a
 * branch. A call does not end it.
 *
 * @param instructions at least one. A later one ran less often than the first if an exception cut the block short
 */
public record BlockCount(List<InstructionCount> instructions) {
    /** Copies the list. */
    public BlockCount {
        instructions = List.copyOf(instructions);
    }

    /** {@return the method whose code it is in} */
    public String method() {
        return instructions.get(0).instruction().method();
    }

    /** {@return how often it was entered} */
    public long executed() {
        return instructions.get(0).executed();
    }
}
