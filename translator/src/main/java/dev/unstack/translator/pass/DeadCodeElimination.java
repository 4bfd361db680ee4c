package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.ReadOnlyList;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.known.Definitions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Removes the instructions and parameters that nothing needs, by marking from those with an effect (Cytron and others,
 * 1991). An instruction that can throw stays, since throwing is its result.
 */
final class DeadCodeElimination implements Pass {
    @Override
    public String name() {
        return "dce";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        Marks marks = new Marks(function);
        List<Instruction> doubtful = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                if (mayBeIdle(at)) {
                    doubtful.add(at);
                } else {
                    marks.need(at);
                }
            }
        }
        // Asking whether a name resolves is dear, so it waits until the result is known to be unused.
        for (int i = doubtful.size() - 1; i >= 0; i--) {
            if (!marks.isNeeded(doubtful.get(i)) && !context.effects().onlyReads(doubtful.get(i))) {
                marks.need(doubtful.get(i));
            }
        }
        boolean changed = false;
        for (Instruction instruction : doubtful) {
            if (!marks.isNeeded(instruction)) {
                instruction.remove();
                changed = true;
            }
        }
        for (Block block : function.blocks()) {
            changed |= block != function.entry() && block.removeParameters(marks);
        }
        return changed;
    }

    private static boolean mayBeIdle(Instruction instruction) {
        return switch (instruction.opcode()) {
            case GETFIELD, ARRAYLENGTH -> Definitions.isNeverNull(instruction.operand(0));
            case GETSTATIC, INSTANCEOF -> true;
            default -> instruction.isPure();
        };
    }

    /** The variables that are needed. As a predicate, it picks the parameters that are not. */
    private static final class Marks implements Predicate<Parameter> {
        private final boolean[] isNeeded;
        private final ArrayDeque<Variable> pending = new ArrayDeque<>();

        Marks(Function function) {
            isNeeded = new boolean[function.variableLimit()];
        }

        boolean isNeeded(Variable variable) {
            return isNeeded[variable.id()];
        }

        @Override
        public boolean test(Parameter parameter) {
            return !isNeeded(parameter);
        }

        void need(Variable root) {
            mark(root);
            while (!pending.isEmpty()) {
                Variable variable = pending.pop();
                if (variable instanceof Instruction instruction) {
                    for (int i = 0; i < instruction.operandCount(); i++) {
                        mark(instruction.operand(i));
                    }
                } else if (variable instanceof Parameter parameter) {
                    ReadOnlyList<Edge> edges = parameter.block().predecessors();
                    for (int i = 0; i < edges.size(); i++) {
                        mark(edges.get(i).argument(parameter.index()));
                    }
                }
            }
        }

        private void mark(Value value) {
            if (value instanceof Variable variable && !isNeeded[variable.id()]) {
                isNeeded[variable.id()] = true;
                pending.push(variable);
            }
        }
    }
}
