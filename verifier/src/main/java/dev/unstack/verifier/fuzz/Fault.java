package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.bag.Bag;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * What tells one fault from another, once a program that shows it has been shrunk. It is saved with a finding.
 *
 * @param operations what the program does besides moving values and printing them; empty if the symptom says enough
 * @param change the operations that a tool has made fewer, each after a minus, and those it has made more
 */
public record Fault(Symptom symptom, Set<String> operations, Set<String> change) {
    /** A fault that is known by its symptom alone. */
    public static Fault of(Symptom symptom) {
        return new Fault(symptom, Set.of(), Set.of());
    }

    /** A fault that is known by what is left of the program. */
    public static Fault of(Symptom symptom, ClassFiles shrunk) {
        return new Fault(symptom, Operations.essentialIn(shrunk), Set.of());
    }

    /** The fault of a tool that has made this of a shrunk program. */
    public static Fault of(Symptom symptom, ClassFiles shrunk, ClassFiles after) {
        return new Fault(symptom, Operations.essentialIn(shrunk), Operations.changeBetween(shrunk, after));
    }

    /** Shrinking may stop at more than the fault needs, so one program need only do all that the other does. */
    public boolean isSameAs(Fault other) {
        if (symptom.kind() == Symptom.Kind.CRASH || other.symptom.kind() == Symptom.Kind.CRASH) {
            return symptom.equals(other.symptom);
        } else if (!change.isEmpty() && change.equals(other.change)) {
            return true;
        }
        return symptom.equals(other.symptom)
                && operations.isEmpty() == other.operations.isEmpty()
                && (operations.containsAll(other.operations) || other.operations.containsAll(operations));
    }

    /**
     * The instructions to take out of a program so that it cannot meet this fault: those of the rarest operation that
     * the fault needs and that the tool has touched. Nothing if the program cannot meet it anyway, or none can be taken
     * out.
     */
    public Optional<Predicate<AbstractInsnNode>> triggerIn(ClassFiles program) {
        Bag<String> present = Operations.in(program);
        return operations.stream()
                .filter(name -> Operations.isDispensable(name) && present.containsAll(operations))
                .min(Comparator.comparing((String name) -> !change.contains("-" + name))
                        .thenComparingInt(present::occurrencesOf))
                .map(name -> instruction -> Operations.nameOf(instruction).equals(name));
    }
}
