package course;

import dev.unstack.translator.analysis.Dataflow;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Value;
import java.util.Set;

/**
 * Assignment 6. Find the values that cannot be null, for {@link NullTestElimination}. This starter knows of none.
 *
 * <p>A new object is not null. Nor is a value after an instruction that would have thrown if it were, or on one edge of
 * a test. A block's parameter is what its argument is, on each edge. Never change a set that you are given.
 */
final class NonNull implements Dataflow.InstructionProblem<Set<Value>> {
    NonNull(Function function) {}

    @Override
    public boolean isForward() {
        return true;
    }

    @Override
    public Set<Value> initial() {
        return Set.of();
    }

    @Override
    public Set<Value> boundary() {
        return Set.of();
    }

    @Override
    public Set<Value> meet(Set<Value> first, Set<Value> second) {
        return Set.of();
    }

    @Override
    public Set<Value> transfer(Instruction instruction, Set<Value> before) {
        return before;
    }

    @Override
    public Set<Value> across(Edge edge, Set<Value> before) {
        return before;
    }

    @Override
    public Set<Value> acrossHandler(Edge edge, Set<Value> atStartOfSource) {
        return atStartOfSource;
    }
}
