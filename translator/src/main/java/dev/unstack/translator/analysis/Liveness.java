package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.BitSet;
import java.util.List;

/** Which variables may still be read at the two ends of each block. Bit sets hold {@link Variable#id ids}. */
public final class Liveness {
    private final Variable[] variableById;
    private final Dataflow<BitSet> solution;

    private Liveness(Function function) {
        variableById = new Variable[function.variableLimit()];
        function.variables().forEach(variable -> variableById[variable.id()] = variable);
        solution = Dataflow.solve(function, new LiveVariables());
    }

    /** {@return the liveness of a function's variables} */
    public static Liveness of(Function function) {
        return new Liveness(function);
    }

    /** {@return a new set of the variables live at the start of a block, those of its parameters included} */
    public BitSet liveIn(Block block) {
        return copy(solution.atStart(block));
    }

    /** {@return a new set of the variables that a block's edges pass on, or that are needed beyond those edges} */
    public BitSet liveOut(Block block) {
        return copy(solution.atEnd(block));
    }

    /** {@return the variables in a set of ids} They print as they do in the IR. */
    public List<Variable> variables(BitSet ids) {
        return ids.stream().mapToObj(id -> variableById[id]).toList();
    }

    /** {@return the facts at each block and instruction, which the printer can show} They must not be changed. */
    public Dataflow<BitSet> facts() {
        return solution;
    }

    private static BitSet copy(BitSet set) {
        return (BitSet) set.clone();
    }

    private final class LiveVariables implements Dataflow.InstructionProblem<BitSet> {
        @Override
        public boolean isForward() {
            return false;
        }

        @Override
        public BitSet initial() {
            return new BitSet();
        }

        @Override
        public BitSet boundary() {
            return new BitSet();
        }

        @Override
        public BitSet meet(BitSet first, BitSet second) {
            BitSet union = copy(first);
            union.or(second);
            return union;
        }

        @Override
        public BitSet transfer(Instruction instruction, BitSet liveAfter) {
            BitSet live = copy(liveAfter);
            live.clear(instruction.id());
            use(instruction.operands(), live);
            return live;
        }

        @Override
        public BitSet across(Edge edge, BitSet liveInTarget) {
            BitSet live = copy(liveInTarget);
            for (Parameter parameter : edge.target().parameters()) {
                live.clear(parameter.id());
            }
            use(edge.arguments(), live);
            return live;
        }

        @Override
        public BitSet acrossHandler(Edge edge, BitSet liveInHandler) {
            return across(edge, liveInHandler);
        }

        @Override
        public String describe(BitSet live) {
            return variables(live).toString();
        }

        private static void use(Value[] values, BitSet live) {
            for (Value value : values) {
                if (value instanceof Variable variable) {
                    live.set(variable.id());
                }
            }
        }
    }
}
