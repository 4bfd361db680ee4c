package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.rewrite.Graphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Turns a chain of tests of one int against constants, such as {@code c == ' ' || c == '\t'}, into one switch. */
final class SwitchFormation implements Pass {
    /** Keys further apart than this have to be searched for, which pays only in place of several tests. */
    private static final int MAX_DENSE_SPAN = 128;

    private static final int MIN_SPARSE_TESTS = 4;

    @Override
    public String name() {
        return "switches";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (Block block : function.reversePostorder()) {
            changed |= block.isTerminated() && isTest(block) && absorbChain(block);
        }
        if (changed) {
            Graphs.tidy(function);
        }
        return changed;
    }

    private static boolean isTest(Block block) {
        Instruction branch = block.terminator();
        return (branch.opcode() == Opcode.IF_IEQ || branch.opcode() == Opcode.IF_INE)
                && branch.operand(1) instanceof Literal;
    }

    private static Edge edgeOf(Block test, boolean whenEqual) {
        return test.successors().get((test.terminator().opcode() == Opcode.IF_IEQ) == whenEqual ? 0 : 1);
    }

    private static boolean absorbChain(Block first) {
        Instruction branch = first.terminator();
        List<Block> chain = new ArrayList<>(List.of(first));
        Edge otherwise = edgeOf(first, false);
        while (onlyTests(otherwise.target(), branch.operand(0))) {
            chain.add(otherwise.target());
            otherwise = edgeOf(otherwise.target(), false);
        }
        if (chain.size() == 1) {
            return false;
        }
        NavigableMap<Integer, Edge> cases = new TreeMap<>();
        for (Block test : chain) {
            cases.putIfAbsent(((Literal) test.terminator().operand(1)).asInt(), edgeOf(test, true));
        }
        if (chain.size() < MIN_SPARSE_TESTS && (long) cases.lastKey() - cases.firstKey() > MAX_DENSE_SPAN) {
            return false;
        }
        // This frees the edges for the switch, and keeps the later tests from starting chains of their own.
        for (Block test : chain) {
            test.terminator().remove();
        }
        terminateWithSwitch(first, branch, cases, otherwise);
        return true;
    }

    private static boolean onlyTests(Block block, Value value) {
        return block.predecessors().size() == 1
                && block.parameters().isEmpty()
                && block.handlers().isEmpty()
                && Graphs.holdsOnlyTerminator(block)
                && isTest(block)
                && block.terminator().operand(0) == value;
    }

    private static void terminateWithSwitch(Block block, Instruction branch, Map<Integer, Edge> cases, Edge otherwise) {
        int[] keys = new int[cases.size()];
        Edge[] edges = new Edge[cases.size() + 1];
        int count = 0;
        for (Map.Entry<Integer, Edge> entry : cases.entrySet()) {
            keys[count] = entry.getKey();
            edges[count++] = entry.getValue();
        }
        edges[count] = otherwise;
        Symbol symbol = new Symbol.Cases(keys);
        block.terminate(
                block.function().newInstruction(Opcode.SWITCH, symbol, branch.origin(), branch.operand(0)), edges);
    }
}
