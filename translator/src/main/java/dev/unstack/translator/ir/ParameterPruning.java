package dev.unstack.translator.ir;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Removes redundant block parameters, by the rule of Aycock and Horspool ("Simple Generation of Static
 * Single-Assignment Form", 2000), and then those whose value never reaches an instruction.
 */
final class ParameterPruning implements Predicate<Parameter> {
    private final ReadOnlyList<Block> joins;
    private final boolean[] isNeeded;
    private final Parameter[] pending;
    private int pendingCount;

    private ParameterPruning(Function function, ReadOnlyList<Block> joins, int parameterCount) {
        this.joins = joins;
        isNeeded = new boolean[function.variableLimit()];
        pending = new Parameter[parameterCount + function.entry().parameters().size()];
    }

    static boolean run(Function function) {
        ReadOnlyList<Block> blocks = function.blocks();
        ReadOnlyList<Block> joins = new ReadOnlyList<>();
        int parameterCount = 0;
        for (int i = 1; i < blocks.size(); i++) {
            if (!blocks.get(i).parameters().isEmpty()) {
                joins.append(blocks.get(i));
                parameterCount += blocks.get(i).parameters().size();
            }
        }
        if (parameterCount == 0) {
            return false;
        }
        ParameterPruning pruning = new ParameterPruning(function, joins, parameterCount);
        pruning.replaceRedundant();
        pruning.markNeeded(blocks);
        boolean changed = false;
        for (int i = 0; i < joins.size(); i++) {
            changed |= joins.get(i).removeParameters(pruning);
        }
        return changed;
    }

    @Override
    public boolean test(Parameter parameter) {
        return !isNeeded[parameter.id()];
    }

    /** Sweeps forwards and backwards in turn: a nest of loops unravels from the inside out, in one backward sweep. */
    private void replaceRedundant() {
        boolean forwards = true;
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = 0; i < joins.size(); i++) {
                changed |= replaceRedundant(joins.get(forwards ? i : joins.size() - 1 - i));
            }
            forwards = !forwards;
        }
    }

    private static boolean replaceRedundant(Block block) {
        boolean changed = false;
        for (int i = 0; i < block.parameters().size(); i++) {
            Parameter parameter = block.parameters().get(i);
            Value only = parameter.replacement == null ? onlyValueOf(parameter) : null;
            if (only != null) {
                parameter.replaceUsesWith(only);
                changed = true;
            }
        }
        return changed;
    }

    private static @Nullable Value onlyValueOf(Parameter parameter) {
        ReadOnlyList<Edge> edges = parameter.block().predecessors();
        Value only = null;
        for (int i = 0; i < edges.size(); i++) {
            Value argument = edges.get(i).argument(parameter.index());
            if (!parameter.equals(argument)) {
                if (only != null && !only.equals(argument)) {
                    return null;
                }
                only = argument;
            }
        }
        return only;
    }

    private void markNeeded(ReadOnlyList<Block> blocks) {
        for (int b = 0; b < blocks.size(); b++) {
            for (Instruction user = blocks.get(b).first(); user != null; user = user.next) {
                for (int i = 0; i < user.operandCount(); i++) {
                    need(user.operand(i));
                }
            }
        }
        while (pendingCount > 0) {
            Parameter parameter = pending[--pendingCount];
            ReadOnlyList<Edge> edges = parameter.block().predecessors();
            for (int i = 0; i < edges.size(); i++) {
                need(edges.get(i).argument(parameter.index()));
            }
        }
    }

    private void need(Value value) {
        if (value instanceof Parameter parameter && !isNeeded[parameter.id()]) {
            isNeeded[parameter.id()] = true;
            pending[pendingCount++] = parameter;
        }
    }
}
