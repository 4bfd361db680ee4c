package dev.unstack.verifier;

/** Is told of each instruction that a run counts, in order, so that it can apply a cost model of its own. */
@FunctionalInterface
public interface InstructionListener {
    /**
     * Is called just before an instruction runs, on the program's thread that runs it, so perhaps on several at once.
     * Whatever it throws stops the run.
     *
     * @param instruction the same object each time that this instruction runs
     */
    void executing(MachineInstruction instruction);
}
