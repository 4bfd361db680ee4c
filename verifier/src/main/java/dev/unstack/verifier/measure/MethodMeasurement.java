package dev.unstack.verifier.measure;

import dev.unstack.verifier.bytecode.MethodId;

/**
 * One method on one machine.
 *
 * @param entries how often the method was entered, which an inlined call does not do
 * @param frameSize the slots of its frame, or zero if it was never entered
 * @param figures those of the instructions that came from its bytecode, wherever they were inlined
 * @param executions how often each instruction of its own body ran: by offset for bytecode, and otherwise by index
 */
public record MethodMeasurement(
        MethodId method, Home home, long entries, int frameSize, Figures figures, long[] executions) {
    /** Where a method's class is from. The name of an unnamed module is empty. */
    public record Home(String module, boolean isJdk) {
        static final Home CLASS_PATH = new Home("", false);
    }

    /** A method of which a machine has no code. */
    static MethodMeasurement absent(MethodId method) {
        return new MethodMeasurement(method, Home.CLASS_PATH, 0, 0, Figures.ZERO, new long[0]);
    }
}
