package dev.unstack.translator.known;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has been checked on every path to a block: which references are not null, which classes they are instances of,
 * and which classes are initialised. It is fed the blocks in dominator preorder, and each block's instructions in turn.
 *
 * <p>A fact is kept with the block that established it, and holds wherever that block dominates.
 */
public final class PathFacts {
    /** How many classes of one reference are remembered. */
    private static final int MAX_CLASSES = 4;

    private final Dominators dominators;
    private final Effects effects;
    private final @Nullable Block[] nonNullFrom;
    private final @Nullable Membership[] memberships;
    private final Map<KnownClass, Block> initialisedFrom = new HashMap<>();

    /** That a reference is null or has passed a cast, an {@code instanceof} or a guard. */
    private record Membership(
            Instruction test, Block from, @Nullable Membership next) {}

    public PathFacts(Function function, Dominators dominators, Effects effects) {
        this.dominators = dominators;
        this.effects = effects;
        nonNullFrom = new Block[function.variableLimit()];
        memberships = new Membership[function.variableLimit()];
    }

    /** Learns from the branch that leads to a block, if only one does. */
    public void enter(Block block) {
        Edge edge = Graphs.onlyWayInto(block);
        if (edge == null || !edge.source().terminator().opcode().isConditional()) {
            return;
        }
        Instruction branch = edge.source().terminator();
        Opcode holds = edge == edge.source().successors().get(0)
                ? branch.opcode()
                : branch.opcode().negated();
        if (holds == Opcode.IF_SELECTS) {
            noteNonNull(branch.operand(0), block);
            noteMembership(branch, block);
        } else if (holds == Opcode.IF_ANE && Definitions.isNull(branch.operand(1))) {
            noteNonNull(branch.operand(0), block);
        } else if (holds == Opcode.IF_INE && branch.operand(1) instanceof Literal zero && zero.asInt() == 0) {
            Instruction test = Definitions.definedBy(Opcode.INSTANCEOF, branch.operand(0));
            if (test != null) {
                noteNonNull(test.operand(0), block);
                noteMembership(test, block);
            }
        }
    }

    /** Learns from an instruction having completed. */
    public void pass(Instruction instruction) {
        if (Effects.dereferences(instruction)) {
            noteNonNull(instruction.operand(0), instruction.block());
        } else if (instruction.opcode() == Opcode.CHECKCAST) {
            noteMembership(instruction, instruction.block());
        }
    }

    /** Learns that an instruction with the effect {@link Effect#INITIALISES} has completed. */
    public void passInitialisation(Instruction instruction) {
        KnownClass type = effects.classInitialisedBy(instruction);
        if (type != null && !holds(initialisedFrom.get(type), instruction.block())) {
            initialisedFrom.put(type, instruction.block());
        }
    }

    public boolean isNonNull(Value value, Block at) {
        return Definitions.isNeverNull(value)
                || (Definitions.uncast(value) instanceof Variable variable && holds(nonNullFrom[variable.id()], at));
    }

    /** Whether this thread has initialised a class or is doing so. Either way, asking again does nothing. */
    public boolean isInitialised(@Nullable KnownClass type, Block at) {
        return type != null && (holds(initialisedFrom.get(type), at) || effects.isSettled(type));
    }

    /** The latest casts, {@code instanceof} tests and guards that a reference has passed. */
    public List<Instruction> testsPassedBy(Value value, Block at) {
        List<Instruction> tests = new ArrayList<>();
        Membership link = Definitions.uncast(value) instanceof Variable variable ? membershipsAt(variable, at) : null;
        for (; link != null && tests.size() < MAX_CLASSES; link = link.next) {
            tests.add(link.test);
        }
        return tests;
    }

    /** Whether a read fits the type that its operand is declared to have, or has been shown to have by a block. */
    public boolean isTypeSafe(Instruction read, Block at) {
        boolean isSafe = effects.isTypeSafeAnywhere(read);
        if (!isSafe && read.opcode() == Opcode.GETFIELD) {
            for (Instruction test : testsPassedBy(read.operand(0), at)) {
                isSafe |= effects.suits(effects.classProvedBy(test), read);
            }
        }
        return isSafe;
    }

    /** Drops the facts that do not reach a block. Those that remain form a chain of its dominators. */
    private @Nullable Membership membershipsAt(Variable variable, Block at) {
        Membership link = memberships[variable.id()];
        while (link != null && !holds(link.from, at)) {
            link = link.next;
        }
        memberships[variable.id()] = link;
        return link;
    }

    private void noteNonNull(Value value, Block from) {
        if (Definitions.uncast(value) instanceof Variable variable && !holds(nonNullFrom[variable.id()], from)) {
            nonNullFrom[variable.id()] = from;
        }
    }

    private void noteMembership(Instruction test, Block from) {
        if (Definitions.uncast(test.operand(0)) instanceof Variable variable) {
            memberships[variable.id()] = new Membership(test, from, membershipsAt(variable, from));
        }
    }

    private boolean holds(@Nullable Block from, Block at) {
        return from != null && dominators.dominates(from, at);
    }
}
