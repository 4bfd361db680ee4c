package course;

import dev.unstack.translator.analysis.Dataflow;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import java.util.HashSet;
import java.util.Set;

/** The values that cannot be null: a forward analysis of what holds on every path. */
final class NonNull implements Dataflow.InstructionProblem<Set<Value>> {
    private final Set<Value> references = new HashSet<>();

    NonNull(Function function) {
        references.addAll(function.variables());
        references.removeIf(value -> value.type() != ValueType.REFERENCE);
    }

    @Override
    public boolean isForward() {
        return true;
    }

    /** Starting from all of them lets a fact go round a loop. */
    @Override
    public Set<Value> initial() {
        return references;
    }

    @Override
    public Set<Value> boundary() {
        return Set.of();
    }

    @Override
    public Set<Value> meet(Set<Value> first, Set<Value> second) {
        Set<Value> met = new HashSet<>(first);
        met.retainAll(second);
        return met;
    }

    @Override
    public Set<Value> transfer(Instruction instruction, Set<Value> before) {
        Set<Value> after = new HashSet<>(before);
        // What held of the result in a loop's last round says nothing of this one.
        after.remove(instruction);
        switch (instruction.opcode()) {
            case NEW, NEWARRAY, ANEWARRAY, MULTIANEWARRAY, CATCH -> after.add(instruction);
            case GETFIELD, PUTFIELD, ARRAYLENGTH, IALOAD, IASTORE, AALOAD, AASTORE, INVOKEVIRTUAL, INVOKEINTERFACE ->
                learn(instruction.operand(0), after);
            default -> {}
        }
        return after;
    }

    @Override
    public Set<Value> across(Edge edge, Set<Value> before) {
        Set<Value> known = new HashSet<>(before);
        Value tested = NullTestElimination.testedBy(edge.source());
        if (tested != null && edge == NullTestElimination.edgeIfNotNull(edge.source())) {
            learn(tested, known);
        }
        // All arguments are read before any parameter is written.
        Set<Value> after = new HashSet<>(known);
        for (Parameter parameter : edge.target().parameters()) {
            if (known.contains(edge.argument(parameter.index()))) {
                after.add(parameter);
            } else {
                after.remove(parameter);
            }
        }
        return after;
    }

    /** The block may have thrown at once, so only what held at its start is sure. */
    @Override
    public Set<Value> acrossHandler(Edge edge, Set<Value> atStartOfSource) {
        return across(edge, atStartOfSource);
    }

    /** Literals are left out, so that every fact is a subset of the initial one. */
    private void learn(Value value, Set<Value> facts) {
        if (references.contains(value)) {
            facts.add(value);
        }
    }
}
