package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.ReadOnlyList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The fixed point of a dataflow problem, by Kildall's iteration in reverse postorder (postorder if backward).
 *
 * @param <F> the facts, which are compared with {@code equals} and never changed once made
 */
public final class Dataflow<F> {
    /**
     * A monotone problem on a lattice of finite height.
     *
     * @param <F> the facts, which are compared with {@code equals} and must never be changed once made
     */
    public interface Problem<F> {
        /** {@return whether facts flow from the entry towards the returns, rather than back} */
        boolean isForward();

        /** {@return the optimistic fact that every block starts from: meeting it with any other gives that other} */
        F initial();

        /** {@return the fact at the entry of a forward problem, or at each return and throw of a backward one} */
        F boundary();

        /** {@return what holds where two paths join} */
        F meet(F first, F second);

        /** {@return the fact on the far side of a block, in the direction of flow, given that on the near side} */
        F transfer(Block block, F fact);

        /**
         * {@return what an ordinary edge makes of the fact that crosses it} This is where parameters meet arguments.
         */
        default F across(Edge edge, F fact) {
            return fact;
        }

        /**
         * {@return what a handler edge contributes} It may be taken from any point of its source. Forwards, {@code
         * fact} holds at the start of the source, and the result must hold throughout it. Backwards, {@code fact}
         * holds at the start of the handler, and the result is met with the facts at both ends of the source.
         */
        F acrossHandler(Edge edge, F fact);
    }

    private final Problem<F> problem;
    private final List<F> atStart;
    private final List<F> atEnd;

    private Dataflow(Function function, Problem<F> problem) {
        this.problem = problem;
        atStart = new ArrayList<>(Collections.nCopies(function.blockLimit(), problem.initial()));
        atEnd = new ArrayList<>(atStart);
    }

    /** {@return the solution of a problem on the reachable blocks of a function} */
    public static <F> Dataflow<F> solve(Function function, Problem<F> problem) {
        Dataflow<F> solution = new Dataflow<>(function, problem);
        ReadOnlyList<Block> order = function.reversePostorder();
        BitSet stale = new BitSet();
        stale.set(0, function.blockLimit());
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = 0; i < order.size(); i++) {
                Block block = order.get(problem.isForward() ? i : order.size() - 1 - i);
                if (stale.get(block.id())) {
                    stale.clear(block.id());
                    changed |= problem.isForward() ? solution.forward(block, stale) : solution.backward(block, stale);
                }
            }
        }
        return solution;
    }

    private boolean forward(Block block, BitSet stale) {
        F start = block.predecessors().isEmpty() ? problem.boundary() : problem.initial();
        for (Edge edge : block.predecessors()) {
            F arriving = edge.isHandler()
                    ? problem.acrossHandler(edge, atStart(edge.source()))
                    : problem.across(edge, atEnd(edge.source()));
            start = problem.meet(start, arriving);
        }
        F end = problem.transfer(block, start);
        boolean changed = !start.equals(atStart(block)) || !end.equals(atEnd(block));
        atStart.set(block.id(), start);
        atEnd.set(block.id(), end);
        for (int i = 0; changed && i < block.exitCount(); i++) {
            stale.set(block.exit(i).target().id());
        }
        return changed;
    }

    private boolean backward(Block block, BitSet stale) {
        F thrown = problem.initial();
        for (Edge edge : block.handlers()) {
            thrown = problem.meet(thrown, problem.acrossHandler(edge, atStart(edge.target())));
        }
        F end = block.successors().isEmpty() ? problem.meet(thrown, problem.boundary()) : thrown;
        for (Edge edge : block.successors()) {
            end = problem.meet(end, problem.across(edge, atStart(edge.target())));
        }
        F start = problem.meet(problem.transfer(block, end), thrown);
        boolean changed = !start.equals(atStart(block));
        atStart.set(block.id(), start);
        atEnd.set(block.id(), end);
        for (int i = 0; changed && i < block.predecessors().size(); i++) {
            stale.set(block.predecessors().get(i).source().id());
        }
        return changed;
    }

    /** {@return the fact at the start of a block, once its parameters have their values} */
    public F atStart(Block block) {
        return atStart.get(block.id());
    }

    /** {@return the fact at the end of a block, before any edge is taken} */
    public F atEnd(Block block) {
        return atEnd.get(block.id());
    }
}
