package dev.unstack.verifier.faulty;

import static dev.unstack.verifier.faulty.FaultyPass.is;
import static dev.unstack.verifier.faulty.FaultyPass.perBlock;
import static dev.unstack.verifier.faulty.FaultyPass.perInstruction;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.pass.PassContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Mistakes about edges, exceptions, and effects that an unused result still has. */
final class ControlMistakes {
    static final List<FaultyPass> ALL = List.of(
            perBlock("sequential-phi-copies", (block, context) -> sequentialCopies(block)),
            perBlock("division-hoisted", ControlMistakes::divisionHoisted),
            perBlock("stale-local-in-handler", ControlMistakes::staleLocalInHandler),
            perBlock("handlers-reordered", (block, context) -> handlersReordered(block)),
            perBlock("comparison-mirrored", (block, context) -> comparisonMirrored(block)),
            perBlock("switch-range-off-by-one", (block, context) -> switchRangeOffByOne(block)),
            removingUnused("initialisation-dropped", Opcode.GETSTATIC, Opcode.INITIALISE),
            removingUnused("unused-division-dropped", Opcode.IDIV, Opcode.IREM, Opcode.LDIV, Opcode.LREM),
            removingUnused("null-check-dropped", Opcode.GETFIELD, Opcode.ARRAYLENGTH, Opcode.NULL_CHECK),
            perInstruction("locks-elided", ControlMistakes::locksElided));

    private ControlMistakes() {}

    /** A later copy on an edge reads what an earlier one has already overwritten. */
    private static void sequentialCopies(Block block) {
        for (Edge edge : block.predecessors()) {
            for (int index = 0; index < edge.argumentCount(); index++) {
                if (edge.argument(index) instanceof Parameter source
                        && source.block().equals(block)
                        && source.index() < index) {
                    edge.setArgument(index, edge.argument(source.index()));
                }
            }
        }
    }

    /** Treats division as free of effects, and moves it above the branch that protects it. */
    private static void divisionHoisted(Block block, PassContext context) {
        Block guard = context.dominators().immediateDominator(block);
        if (guard == null || !guard.terminator().opcode().isConditional()) {
            return;
        }
        for (Instruction it : block.instructions()) {
            if (is(it, Opcode.IDIV, Opcode.IREM, Opcode.LDIV, Opcode.LREM) && isAvailableIn(guard, it, context)) {
                guard.append(it);
            }
        }
    }

    static boolean isAvailableIn(Block block, Instruction it, PassContext context) {
        return Arrays.stream(it.operands())
                .allMatch(operand -> !(operand instanceof Variable variable)
                        || context.dominators().dominates(variable.block(), block));
    }

    /** A handler gets the locals as they were at an earlier point of its range, not where the exception was thrown. */
    private static void staleLocalInHandler(Block block, PassContext context) {
        for (Edge late : block.handlers()) {
            for (Edge early : late.target().predecessors()) {
                if (!early.source().equals(block) && context.dominators().dominates(early.source(), block)) {
                    late.setArguments(early.arguments());
                }
            }
        }
    }

    private static void handlersReordered(Block block) {
        List<Edge> handlers = new ArrayList<>();
        block.handlers().forEach(edge -> handlers.add(edge.copy()));
        Collections.reverse(handlers);
        block.removeHandlers();
        handlers.forEach(block::addHandler);
    }

    /** Moves a constant to the right, turning {@code c < x} into {@code x >= c} and not {@code x > c}. */
    private static void comparisonMirrored(Block block) {
        Instruction it = block.terminator();
        if (is(it, Opcode.IF_ILT, Opcode.IF_IGE, Opcode.IF_IGT, Opcode.IF_ILE) && it.operand(0) instanceof Literal) {
            Instruction mirrored = block.function()
                    .newInstruction(it.opcode().negated(), Symbol.NONE, it.origin(), it.operand(1), it.operand(0));
            block.terminate(mirrored, block.successors().toArray(new Edge[0]));
        }
    }

    /** The highest key falls outside the range check. */
    private static void switchRangeOffByOne(Block block) {
        Instruction it = block.terminator();
        if (it.symbol() instanceof Symbol.Cases cases && cases.size() > 1) {
            Edge otherwise = block.successors().get(cases.size());
            block.successors().get(cases.size() - 1).redirect(otherwise.target(), otherwise.arguments());
        }
    }

    /** Dead-code elimination that forgets an effect of these operations. */
    private static FaultyPass removingUnused(String name, Opcode... opcodes) {
        return new FaultyPass(name, (function, context) -> {
            Set<Value> used = usedValues(function);
            for (Block block : function.blocks()) {
                for (Instruction it : block.instructions()) {
                    if (is(it, opcodes) && !used.contains(it)) {
                        it.remove();
                    }
                }
            }
        });
    }

    private static Set<Value> usedValues(Function function) {
        Set<Value> used = new HashSet<>();
        for (Block block : function.blocks()) {
            block.instructions().forEach(it -> used.addAll(List.of(it.operands())));
            for (int exit = 0; exit < block.exitCount(); exit++) {
                used.addAll(List.of(block.exit(exit).arguments()));
            }
        }
        return used;
    }

    /** Takes every lock to be private to its method. */
    private static void locksElided(Instruction it) {
        if (is(it, Opcode.MONITORENTER, Opcode.MONITOREXIT)) {
            it.remove();
        }
    }
}
