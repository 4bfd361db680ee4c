package dev.unstack.verifier;

import dev.unstack.translator.machine.Machine;
import java.util.List;
import java.util.Map;

/** One program on several machines. The static counts of each cover the methods that it entered. */
public final class Comparison {
    private final Map<String, Counts> byMachine;
    private final List<String> difference;

    Comparison(Map<String, Counts> byMachine, List<String> difference) {
        this.byMachine = Map.copyOf(byMachine);
        this.difference = List.copyOf(difference);
    }

    /** {@return whether standard output, standard error and exit status were the same} */
    public boolean agrees() {
        return difference.isEmpty();
    }

    /** {@return for a reader, the first divergence and the pass at fault; or nothing, if the interpreters agree} */
    public String difference() {
        return String.join("\n", difference);
    }

    /** {@return the counts of the stack interpreter} */
    public Counts stack() {
        return counts(Machine.STACK);
    }

    /** {@return the counts of the register interpreter, which are zero if it did not reach the program's end} */
    public Counts register() {
        return counts(Machine.REGISTER);
    }

    /**
     * {@return the counts of a machine, which are zero if it did not reach the program's end}
     *
     * @throws IllegalArgumentException if it took no part
     */
    public Counts counts(Machine machine) {
        Counts counts = byMachine.get(machine.name());
        if (counts == null) {
            throw new IllegalArgumentException(machine.name() + " took no part in this comparison");
        }
        return counts;
    }

    @Override
    public String toString() {
        return agrees()
                ? "agree: " + stack().instructions() + " stack instructions, "
                        + register().instructions() + " on registers"
                : "differ: " + difference();
    }
}
