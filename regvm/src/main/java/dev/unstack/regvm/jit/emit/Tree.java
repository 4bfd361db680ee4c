package dev.unstack.regvm.jit.emit;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, with those before it whose results it alone uses. Such a result waits on the operand stack, not in
 * a local. That keeps the bytecode about as small as javac's, which matters because HotSpot inlines by size.
 *
 * <p>No instruction is moved: a tree is a run of consecutive instructions, and its root is the last.
 */
final class Tree {
    private static final int MAX_SIZE = 64;

    final int index;
    final RegisterInstruction instruction;

    private final @Nullable Tree[] children;
    private int first;
    private boolean canThrow;
    private boolean mayCollect;

    private Tree(FlowGraph graph, int index) {
        this.index = index;
        this.instruction = graph.instruction(index);
        this.children = new Tree[instruction.operandCount()];
        this.first = index;
        this.canThrow = instruction.canThrow();
        this.mayCollect = instruction.opcode().isInvoke()
                || instruction.opcode() == Opcode.NEWARRAY
                || instruction.opcode() == Opcode.ANEWARRAY;
    }

    /** The trees of some code, in order. */
    static List<Tree> forestOf(FlowGraph graph) {
        List<Tree> forest = new ArrayList<>();
        for (int index = 0; index < graph.size(); index++) {
            var tree = new Tree(graph, index);
            for (int operand = tree.children.length - 1; operand >= 0 && !forest.isEmpty(); operand--) {
                if (tree.canAdopt(forest.get(forest.size() - 1), operand, graph)) {
                    tree.adopt(forest.remove(forest.size() - 1), operand);
                }
            }
            forest.add(tree);
        }
        return forest;
    }

    private boolean canAdopt(Tree before, int operand, FlowGraph graph) {
        if (!(instruction.operand(operand) instanceof Register register)
                || !graph.writes(before.index, register.number())
                || graph.isLabel(first)
                || index - before.first >= MAX_SIZE
                || !graph.handlers(before.index).equals(graph.handlers(index))) {
            return false;
        }
        int reads = 0;
        for (int reader = first; reader <= index; reader++) {
            reads += graph.reads(reader, register.number());
        }
        return reads == 1 && isDeadAfterwards(register.number(), graph);
    }

    /** Whether neither a handler nor any later instruction reads what a register holds now. */
    boolean isDeadAfterwards(int register, FlowGraph graph) {
        for (RegisterHandler handler : graph.handlers(index)) {
            if (graph.isLiveBefore(handler.target(), register) && handler.register() != register) {
                return false;
            }
        }
        for (int i = 0; i < instruction.targetCount(); i++) {
            if (graph.isLiveBefore(instruction.target(i), register)) {
                return false;
            }
        }
        return !instruction.fallsThrough() || graph.writes(index, register) || !graph.isLiveBefore(index + 1, register);
    }

    private void adopt(Tree child, int operand) {
        children[operand] = child;
        first = child.first;
        canThrow |= child.canThrow;
        mayCollect |= child.mayCollect;
    }

    /** The tree that computes an operand, or null if that is a constant or waits in its register. */
    @Nullable
    Tree child(int operand) {
        return children[operand];
    }

    /** The index of the earliest instruction. */
    int first() {
        return first;
    }

    boolean canThrow() {
        return canThrow;
    }

    boolean mayCollect() {
        return mayCollect;
    }

    Opcode opcode() {
        return instruction.opcode();
    }
}
