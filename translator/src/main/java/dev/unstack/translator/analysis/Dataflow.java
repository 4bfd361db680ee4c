package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.ReadOnlyList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

        /** {@return a fact as the printer and messages show it} */
        default String describe(F fact) {
            return String.valueOf(fact);
        }
    }

    /**
     * A problem that is stated for one instruction at a time, and so has facts between the instructions too.
     *
     * @param <F> the facts, which are compared with {@code equals} and must never be changed once made
     */
    public interface InstructionProblem<F> extends Problem<F> {
        /** {@return the fact on the far side of an instruction, in the direction of flow} */
        F transfer(Instruction instruction, F fact);

        @Override
        default F transfer(Block block, F fact) {
            F current = fact;
            Instruction at = isForward() ? block.first() : block.terminator();
            for (; at != null; at = isForward() ? at.next() : at.previous()) {
                current = transfer(at, current);
            }
            return current;
        }
    }

    /** Sets of bits settle in a few rounds, and constants in a round or two for each variable. */
    private static final int SPARE_ROUNDS = 10_000;

    private static final int LONGEST_EXCERPT = 200;

    private final Problem<F> problem;
    private final List<F> atStart;
    private final List<F> atEnd;

    private Dataflow(Function function, Problem<F> problem) {
        this.problem = problem;
        atStart = new ArrayList<>(Collections.nCopies(function.blockLimit(), problem.initial()));
        atEnd = new ArrayList<>(atStart);
    }

    /**
     * {@return the solution of a problem on the reachable blocks of a function}
     *
     * @throws IllegalStateException if the facts do not settle, or the transfer function changes the fact that it is
     *     given. The message names the block
     */
    public static <F> Dataflow<F> solve(Function function, Problem<F> problem) {
        Dataflow<F> solution = new Dataflow<>(function, problem);
        ReadOnlyList<Block> order = function.reversePostorder();
        BitSet stale = new BitSet();
        stale.set(0, function.blockLimit());
        int roundLimit = SPARE_ROUNDS + 4 * (function.variableLimit() + function.blockLimit());
        boolean changed = true;
        for (int round = 0; changed; round++) {
            changed = false;
            for (int i = 0; i < order.size(); i++) {
                Block block = order.get(problem.isForward() ? i : order.size() - 1 - i);
                if (stale.get(block.id())) {
                    stale.clear(block.id());
                    F old = solution.farSide(block);
                    changed |= problem.isForward() ? solution.forward(block, stale) : solution.backward(block, stale);
                    // A problem may rise for a while and still settle, so only one that is late is examined.
                    if (round > roundLimit / 10) {
                        solution.requireProgress(block, old, round > roundLimit);
                    }
                }
            }
            if (round > 2 * roundLimit) {
                throw new IllegalStateException("the facts of " + function.method() + " still change after " + round
                        + " rounds: meet or across is not monotone");
            }
        }
        return solution;
    }

    private F farSide(Block block) {
        return problem.isForward() ? atEnd(block) : atStart(block);
    }

    private void requireProgress(Block block, F old, boolean isOutOfRounds) {
        F fresh = farSide(block);
        boolean descends = problem.meet(old, fresh).equals(fresh);
        if (fresh.equals(old) || (descends && !isOutOfRounds)) {
            return;
        }
        String cause = descends
                ? "the lattice has no finite height, so widen the facts"
                : "the transfer function is not monotone (meeting the two should give the second), or the facts lack"
                        + " equals";
        throw new IllegalStateException("the facts of " + block.function().method() + " do not settle: at " + block
                + ", " + excerpt(old) + " became " + excerpt(fresh) + "; " + cause);
    }

    private String excerpt(F fact) {
        String text = problem.describe(fact);
        return text.length() <= LONGEST_EXCERPT ? text : text.substring(0, LONGEST_EXCERPT) + "...";
    }

    private F transfer(Block block, F fact) {
        int hash = fact.hashCode();
        F result = problem.transfer(block, fact);
        if (fact.hashCode() != hash) {
            throw new IllegalStateException("the transfer function changed the fact that it was given, at " + block
                    + " of " + block.function().method() + ": it must change a copy");
        }
        return result;
    }

    private boolean forward(Block block, BitSet stale) {
        F start = block.predecessors().isEmpty() ? problem.boundary() : problem.initial();
        for (Edge edge : block.predecessors()) {
            F arriving = edge.isHandler()
                    ? problem.acrossHandler(edge, atStart(edge.source()))
                    : problem.across(edge, atEnd(edge.source()));
            start = problem.meet(start, arriving);
        }
        F end = transfer(block, start);
        boolean changed = !start.equals(atStart(block)) || !end.equals(atEnd(block));
        atStart.set(block.id(), start);
        atEnd.set(block.id(), end);
        for (int i = 0; changed && i < block.exitCount(); i++) {
            stale.set(block.exit(i).target().id());
        }
        return changed;
    }

    /** What the handlers of a block contribute to a backward problem. */
    private F thrown(Block block) {
        F thrown = problem.initial();
        for (Edge edge : block.handlers()) {
            thrown = problem.meet(thrown, problem.acrossHandler(edge, atStart(edge.target())));
        }
        return thrown;
    }

    private boolean backward(Block block, BitSet stale) {
        F thrown = thrown(block);
        F end = block.successors().isEmpty() ? problem.meet(thrown, problem.boundary()) : thrown;
        for (Edge edge : block.successors()) {
            end = problem.meet(end, problem.across(edge, atStart(edge.target())));
        }
        F start = problem.meet(transfer(block, end), thrown);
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

    /**
     * {@return the fact just after each instruction of a block, in their order} Unless the problem is an {@link
     * InstructionProblem}, only the terminator has one.
     */
    public Map<Instruction, F> afterEach(Block block) {
        if (!(problem instanceof InstructionProblem<F> stepwise)) {
            return Map.of(block.terminator(), atEnd(block));
        }
        Map<Instruction, F> facts = new LinkedHashMap<>();
        if (problem.isForward()) {
            F fact = atStart(block);
            for (Instruction instruction : block.instructions()) {
                fact = stepwise.transfer(instruction, fact);
                facts.put(instruction, fact);
            }
            return facts;
        }
        F thrown = thrown(block);
        F fact = atEnd(block);
        block.instructions().forEach(instruction -> facts.put(instruction, thrown));
        for (Instruction at = block.terminator(); at != null; at = at.previous()) {
            facts.put(at, problem.meet(fact, thrown));
            fact = stepwise.transfer(at, fact);
        }
        return facts;
    }

    /** {@return the problem that this solves} */
    public Problem<F> problem() {
        return problem;
    }
}
