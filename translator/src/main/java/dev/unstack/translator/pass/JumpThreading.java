package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.rewrite.Confinement;
import dev.unstack.translator.rewrite.Folding;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Leads an edge straight to the outcome of a branch that its arguments or earlier tests decide (Mueller and Whalley,
 * "Avoiding Conditional Branches by Code Replication", 1995). An inlined predicate thus never builds the boolean that
 * its caller tests. Only blocks that hold nothing but the branch qualify, so no code is replicated.
 */
final class JumpThreading implements Pass {
    private static final Literal SOME_OBJECT = Literal.ofString("");

    /** How many branches before an edge may decide it. */
    private static final int LOOK_BACK = 3;

    /** How many branches one edge may be led past; the bound keeps a long row of equal tests linear. */
    private static final int MAX_HOPS = 16;

    @Override
    public String name() {
        return "thread";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        List<Block> candidates = new ArrayList<>();
        for (Block block : function.reversePostorder()) {
            if (isCandidate(block) && !isLoopHeader(block, context.loops())) {
                candidates.add(block);
            }
        }
        if (candidates.isEmpty()) {
            return false;
        }
        List<Block> confined = Confinement.confine(function, context.dominators(), candidates);
        Map<Edge, Integer> hops = new HashMap<>();
        for (Block block : confined) {
            for (Edge edge : List.copyOf(block.predecessors())) {
                int successor = successorFor(edge);
                int taken = hops.getOrDefault(edge, 0);
                if (successor != Folding.UNDECIDED && taken < MAX_HOPS) {
                    hops.put(edge, taken + 1);
                    Graphs.bypass(edge, block.successors().get(successor));
                }
            }
        }
        Graphs.tidy(function);
        return !confined.isEmpty();
    }

    private static boolean isCandidate(Block block) {
        if (block.predecessors().size() < 2
                || block.successors().size() < 2
                || !Graphs.holdsOnlyTerminator(block)
                || !block.handlers().isEmpty()) {
            return false;
        }
        for (int i = 0; i < block.predecessors().size(); i++) {
            if (successorFor(block.predecessors().get(i)) != Folding.UNDECIDED) {
                return true;
            }
        }
        return false;
    }

    /** Bypassing a header would give its loop a second way in. */
    private static boolean isLoopHeader(Block block, Loops loops) {
        Loop loop = loops.loopOf(block);
        return loop != null && loop.header() == block;
    }

    private static int successorFor(Edge edge) {
        Instruction branch = edge.target().terminator();
        Value a = Graphs.seenFrom(edge, branch.operand(0));
        Value b = Graphs.seenFrom(edge, branch.operand(branch.operandCount() - 1));
        if (Definitions.isNull(b) && Definitions.isNeverNull(a)) {
            a = SOME_OBJECT;
        }
        return a instanceof Literal first && b instanceof Literal second
                ? Folding.successor(branch, first, second)
                : successorAfterSameTest(edge, branch.opcode(), a, b);
    }

    /** Looks back along the only way to an edge, for a branch that has asked the same question. */
    private static int successorAfterSameTest(Edge edge, Opcode test, Value a, Value b) {
        Edge earlier = edge;
        for (int i = 0; i < LOOK_BACK && earlier != null; i++, earlier = Graphs.onlyWayInto(earlier.source())) {
            Instruction branch = earlier.source().terminator();
            if (branch.operandCount() == 2
                    && branch.operand(0).equals(a)
                    && branch.operand(1).equals(b)) {
                Opcode holds = earlier == earlier.source().successors().get(0)
                        ? branch.opcode()
                        : branch.opcode().negated();
                if (holds == test || holds.negated() == test) {
                    return holds == test ? 0 : 1;
                }
            }
        }
        return Folding.UNDECIDED;
    }
}
