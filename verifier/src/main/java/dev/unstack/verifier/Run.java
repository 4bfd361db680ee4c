package dev.unstack.verifier;

import java.util.List;

/** What a program did on one machine, from its start to its own end. */
public final class Run {
    private final String output;
    private final String errorOutput;
    private final int exitStatus;
    private final Counts counts;
    private final List<BlockCount> blocks;

    Run(String output, String errorOutput, int exitStatus, Counts counts, List<BlockCount> blocks) {
        this.output = output;
        this.errorOutput = errorOutput;
        this.exitStatus = exitStatus;
        this.counts = counts;
        this.blocks = List.copyOf(blocks);
    }

    /** {@return its standard output} Past 1 MiB, a line with the size and a checksum stands for the rest. */
    public String output() {
        return output;
    }

    /** {@return its standard error, where an uncaught exception shows} It is cut as {@link #output} is. */
    public String errorOutput() {
        return errorOutput;
    }

    /** {@return the status that its process would have exited with, from 0 to 255} */
    public int exitStatus() {
        return exitStatus;
    }

    /** {@return its counts} The static ones cover the methods that this machine entered. */
    public Counts counts() {
        return counts;
    }

    /** {@return the basic blocks of the methods that were entered, each method's in the order of its code} */
    public List<BlockCount> byBlock() {
        return blocks;
    }

    /** {@return the instructions of all those blocks} */
    public List<InstructionCount> byInstruction() {
        return blocks.stream().flatMap(block -> block.instructions().stream()).toList();
    }
}
