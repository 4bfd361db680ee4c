package dev.unstack.verifier.measure;

/**
 * One method on one machine. Inlined instructions count for the method that they were inlined into.
 *
 * @param entries how often the method was entered
 * @param executions how often each instruction ran: by bytecode offset on the stack machine, by instruction index on
 *     the register machine
 */
public record MethodMeasurement(MethodName method, long entries, Figures figures, long[] executions) {
    /** Adds a method of the same name from another class loader. Its code may differ, so its profile is left out. */
    MethodMeasurement plusNamesake(MethodMeasurement other) {
        return new MethodMeasurement(
                method, entries + other.entries, figures.plus(other.figures.dynamicPart()), executions);
    }
}
