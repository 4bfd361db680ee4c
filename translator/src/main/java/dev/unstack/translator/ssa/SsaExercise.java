package dev.unstack.translator.ssa;

import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.analysis.IrChecker;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.ssa.Reads.Read;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a {@link SsaConstructor} put a function into SSA form, and proves the result right: it keeps the rules of the IR,
 * and each read gets, on every path, the definition that last assigned its variable.
 */
public final class SsaExercise {
    /** That a variable holds a value at the start of a block. */
    private record Claim(MutableVariable variable, Value value, Block block) {}

    private record Place(MutableVariable variable, Block block) {}

    /** A read, and the last assignment before it in its block. */
    private record Noted(Read read, @Nullable Variable assignment) {}

    private final Function function;
    private final List<Noted> reads = new ArrayList<>();
    private final Map<Place, Variable> lastAssignments = new HashMap<>();
    private final Set<Parameter> givenParameters = new HashSet<>();
    private final Set<Claim> assumed = new HashSet<>();

    private SsaExercise(Function function) {
        this.function = function;
        for (Block block : function.blocks()) {
            givenParameters.addAll(block.parameters());
            Reads.walk(
                    block,
                    read -> reads.add(new Noted(read, lastAssignments.get(new Place(read.variable(), block)))),
                    (variable, definition) -> lastAssignments.put(new Place(variable, block), definition));
        }
    }

    /**
     * Runs a constructor on a function with mutable variables, and checks what it made.
     *
     * @throws InvalidIrException that names the first rule that is broken, or the first wrong read
     */
    public static void run(SsaConstructor constructor, Function function) {
        SsaConstruction.prepare(function);
        SsaExercise exercise = new SsaExercise(function);
        List<Instruction> instructions = exercise.instructions();
        int controlFlow = function.controlFlowVersion();
        constructor.construct(function);
        if (controlFlow != function.controlFlowVersion() || !instructions.equals(exercise.instructions())) {
            throw new InvalidIrException(
                    function.entry(), null, "SSA construction may add or remove no block, edge or instruction");
        }
        function.dropMutableVariables();
        IrChecker.check(function);
        exercise.reads.forEach(exercise::check);
    }

    private List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>();
        function.blocks().forEach(block -> block.instructions().forEach(all::add));
        return all;
    }

    /** A claim rests on one for each edge into its block. Round a loop it may rest on itself. */
    private void check(Noted noted) {
        Read read = noted.read();
        Deque<Claim> pending = new ArrayDeque<>();
        require(new Claim(read.variable(), read.value(), read.block()), noted.assignment(), read, pending);
        while (!pending.isEmpty()) {
            Claim claim = pending.pop();
            for (Edge edge : claim.block().predecessors()) {
                Value passed = claim.value() instanceof Parameter parameter
                                && parameter.block().equals(claim.block())
                                && !givenParameters.contains(parameter)
                        ? edge.argument(parameter.index())
                        : claim.value();
                Variable assignment =
                        edge.isHandler() ? null : lastAssignments.get(new Place(claim.variable(), edge.source()));
                require(new Claim(claim.variable(), passed, edge.source()), assignment, read, pending);
            }
        }
    }

    private void require(Claim claim, @Nullable Variable assignment, Read read, Deque<Claim> pending) {
        if (assignment == null) {
            if (assumed.add(claim)) {
                pending.push(claim);
            }
        } else if (!assignment.current().equals(claim.value())) {
            throw new InvalidIrException(
                    read.block(),
                    read.instruction(),
                    "its read of " + read.variable() + " became " + read.value() + ", but on a path through "
                            + claim.block() + " that is " + claim.value() + ", and the variable holds " + assignment);
        }
    }
}
