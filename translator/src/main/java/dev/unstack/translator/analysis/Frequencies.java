package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.ReadOnlyList;

/**
 * Estimates how often each block runs for one call of the function. Branches go by the profile where there is one, and
 * otherwise by some of Ball and Larus's rules ("Branch Prediction for Free", 1993): loops are entered and repeat,
 * exceptions are rare, a test for equality mostly fails and, our own, a guard holds.
 */
public final class Frequencies {
    /** How many times a loop is taken to repeat. */
    static final double TRIPS = 8;

    private static final double RARELY = 0.001;
    private static final double GUARD_FAILS = 0.05;
    private static final double EQUAL = 1.0 / 3;
    private static final double CEILING = 1e12;

    private final Loops loops;
    private final BranchCounts profile;
    private final boolean[] isDoomed;
    private final double[] byBlock;

    public Frequencies(Function function, Loops loops, BranchCounts profile) {
        this.loops = loops;
        this.profile = profile;
        isDoomed = new boolean[function.blockLimit()];
        byBlock = new double[function.blockLimit()];
        ReadOnlyList<Block> order = function.reversePostorder();
        for (int i = order.size() - 1; i >= 0; i--) {
            isDoomed[order.get(i).id()] = mustThrow(order.get(i));
        }
        byBlock[function.entry().id()] = 1;
        for (int i = 1; i < order.size(); i++) {
            byBlock[order.get(i).id()] = estimate(order.get(i));
        }
    }

    public double of(Block block) {
        return byBlock[block.id()];
    }

    public double of(Edge edge) {
        return of(edge.source()) * probability(edge);
    }

    /** Whether every path from a block ends in a throw. */
    public boolean isDoomed(Block block) {
        return isDoomed[block.id()];
    }

    private boolean mustThrow(Block block) {
        for (int i = 0; i < block.successors().size(); i++) {
            if (!isDoomed(block.successors().get(i).target())) {
                return false;
            }
        }
        return block.terminator().opcode() != Opcode.RETURN;
    }

    /** The sources of back edges have no estimate yet, so they add nothing. */
    private double estimate(Block block) {
        double arriving = 0;
        for (int i = 0; i < block.predecessors().size(); i++) {
            arriving += of(block.predecessors().get(i));
        }
        Loop loop = loops.loopOf(block);
        if (loop != null && loop.header() == block) {
            return Math.min(arriving * TRIPS, CEILING);
        }
        // The exits of a loop can add up to more than went in.
        return Math.min(arriving, loop == null ? 1 : of(loop.header()));
    }

    private double probability(Edge edge) {
        ReadOnlyList<Edge> edges = edge.source().successors();
        if (edge.isHandler()) {
            return RARELY;
        }
        if (!edge.source().terminator().opcode().isConditional()) {
            return isDoomed(edge.target()) && edges.size() > 1 ? RARELY : 1.0 / edges.size();
        }
        double taken = probabilityTaken(edge.source().terminator(), edges.get(0), edges.get(1));
        return edge == edges.get(0) ? taken : 1 - taken;
    }

    private double probabilityTaken(Instruction branch, Edge taken, Edge other) {
        // Measured exits would disagree with the fixed number of trips, and make all that follows a loop look cold.
        if (leavesLoop(taken) != leavesLoop(other) && isDoomed(taken.target()) == isDoomed(other.target())) {
            return leavesLoop(taken) ? 1 / TRIPS : 1 - 1 / TRIPS;
        }
        boolean isGuard = branch.opcode() == Opcode.IF_SELECTS;
        double timesTaken = (double) profile.branchCount(branch.origin(), true);
        double timesNot = (double) profile.branchCount(branch.origin(), false);
        if (timesTaken + timesNot > 0 && !isGuard) {
            return (timesTaken + 0.1) / (timesTaken + timesNot + 0.2);
        }
        if (isDoomed(taken.target()) != isDoomed(other.target())) {
            return isDoomed(taken.target()) ? RARELY : 1 - RARELY;
        }
        if (entersLoop(taken) != entersLoop(other) && !isGuard) {
            return entersLoop(taken) ? 1 - 1 / TRIPS : 1 / TRIPS;
        }
        return switch (branch.opcode()) {
            case IF_SELECTS -> 1 - GUARD_FAILS;
            case IF_AEQ -> EQUAL;
            case IF_ANE -> 1 - EQUAL;
            case IF_IEQ -> seeksOneNumber(branch) ? EQUAL : 0.5;
            case IF_INE -> seeksOneNumber(branch) ? 1 - EQUAL : 0.5;
            default -> 0.5;
        };
    }

    /** A comparison with zero is mostly the test of a boolean, which may go either way. */
    private static boolean seeksOneNumber(Instruction comparison) {
        return comparison.operand(1) instanceof Literal number && number.asInt() != 0;
    }

    private boolean entersLoop(Edge edge) {
        Block target = edge.target().terminator().opcode() == Opcode.GOTO
                        && edge.target().predecessors().size() == 1
                ? edge.target().successors().get(0).target()
                : edge.target();
        Loop loop = loops.loopOf(target);
        return loop != null && !loop.contains(edge.source());
    }

    private boolean leavesLoop(Edge edge) {
        Loop loop = loops.loopOf(edge.source());
        return loop != null && !loop.contains(edge.target());
    }
}
