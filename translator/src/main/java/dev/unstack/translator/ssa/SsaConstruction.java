package dev.unstack.translator.ssa;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.IrChecker;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces mutable variables with block parameters, as Cytron and others do ("Efficiently Computing Static Single
 * Assignment Form and the Control Dependence Graph", 1991). A variable gets a parameter at the iterated dominance
 * frontier of its assignments, where it is live. Then a walk down the dominator tree renames its reads.
 *
 * <p>No instruction is added or removed, not even a move, so the code counts as it was written.
 */
public final class SsaConstruction {
    /** An assignment, and the definition that it hides for as long as the walk is below its block. */
    private record Hidden(
            Block block, MutableVariable variable, @Nullable Variable definition) {}

    private final Function function;
    private final Dominators dominators;
    private final @Nullable Variable[] reaching;
    private final Deque<Hidden> hidden = new ArrayDeque<>();

    private SsaConstruction(Function function) {
        this.function = function;
        dominators = Dominators.of(function);
        reaching = new Variable[function.mutableVariables().size()];
    }

    /**
     * Puts a function into SSA form. One without mutable variables is left as it is.
     *
     * @throws dev.unstack.translator.analysis.InvalidIrException if it breaks a rule, or may read a variable unwritten
     */
    public static void run(Function function) {
        if (function.mutableVariables().isEmpty()) {
            return;
        }
        prepare(function);
        SsaConstruction construction = new SsaConstruction(function);
        construction.placeParameters();
        construction.rename();
        function.dropMutableVariables();
    }

    /**
     * Checks a function with mutable variables, and splits its blocks until it is as a {@link SsaConstructor} expects.
     *
     * @throws dev.unstack.translator.analysis.InvalidIrException if it breaks a rule, or may read a variable unwritten
     */
    public static void prepare(Function function) {
        function.removeUnreachableBlocks();
        IrChecker.checkWithVariables(function);
        HandlerBoundaries.draw(function);
        Accesses accesses = new Accesses(function);
        function.mutableVariables().forEach(accesses::liveBlocks);
    }

    /** Each new parameter assigns its variable and is passed that variable, so renaming needs no case for it. */
    private void placeParameters() {
        Accesses accesses = new Accesses(function);
        for (MutableVariable variable : function.mutableVariables()) {
            BitSet wanted = accesses.liveBlocks(variable);
            Deque<Block> pending = new ArrayDeque<>(accesses.writersOf(variable));
            while (!pending.isEmpty()) {
                for (Block join : dominators.frontier(pending.remove())) {
                    if (wanted.get(join.id())) {
                        wanted.clear(join.id());
                        join.addParameter(variable.type()).setAssigns(variable);
                        join.predecessors().forEach(edge -> edge.addArgument(variable));
                        pending.add(join);
                    }
                }
            }
        }
    }

    private void rename() {
        for (Block block : dominators.preorder()) {
            while (!hidden.isEmpty() && !dominators.dominates(hidden.peek().block(), block)) {
                Hidden ended = hidden.pop();
                reaching[ended.variable().id()] = ended.definition();
            }
            Reads.walk(
                    block,
                    read -> read.replaceWith(
                            Objects.requireNonNull(reaching[read.variable().id()])),
                    (variable, definition) -> {
                        hidden.push(new Hidden(block, variable, reaching[variable.id()]));
                        reaching[variable.id()] = definition;
                    });
        }
    }
}
