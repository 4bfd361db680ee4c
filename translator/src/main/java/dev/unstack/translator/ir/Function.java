package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The body of one method in SSA form. Its blocks have an order, the layout, in which their code will be emitted. A
 * front end may give it {@link #mutableVariables mutable variables}, which are gone before any pass sees it.
 *
 * <p>The entry block comes first, takes the method's parameters, and has neither predecessors nor handlers. A function
 * is for one thread at a time.
 */
public final class Function {
    private final MethodInfo method;
    private final Block entry;
    private Block lastInLayout;
    private int blockLimit;
    private int variableLimit;
    private int controlFlowVersion;
    private @Nullable ReadOnlyList<Block> layout;
    private @Nullable ReadOnlyList<Block> reversePostorder;
    private @Nullable Names names;
    private volatile boolean isAbandoned;

    // Both are null in SSA form. The second holds each name, and the last suffix that made another of it.
    private @Nullable ReadOnlyList<MutableVariable> mutableVariables;
    private @Nullable Map<String, Integer> suffixes;

    /** Makes a function with only an entry block, which has the method's parameters and no instruction yet. */
    public Function(MethodInfo method) {
        this.method = method;
        entry = new Block(this, blockLimit++);
        lastInLayout = entry;
        Signature signature = Signature.of(method);
        for (int i = 0; i < signature.operandCount(); i++) {
            entry.addParameter(signature.operand(i));
        }
    }

    /** {@return the method whose body this is} */
    public MethodInfo method() {
        return method;
    }

    /** {@return the block where execution starts} */
    public Block entry() {
        return entry;
    }

    /** {@return the blocks in layout order} The list is a snapshot: a loop over it may add and remove blocks. */
    public ReadOnlyList<Block> blocks() {
        requireWanted();
        if (layout == null) {
            layout = new ReadOnlyList<>(blockLimit);
            for (Block block = entry; block != null; block = block.nextInLayout) {
                layout.append(block);
            }
        }
        return layout;
    }

    /**
     * {@return a snapshot of the reachable blocks, each after all its predecessors except those that close a cycle}
     */
    public ReadOnlyList<Block> reversePostorder() {
        requireWanted();
        if (reversePostorder == null) {
            reversePostorder = DepthFirstOrder.reversePostorder(this);
        }
        return reversePostorder;
    }

    /** {@return a new list of the parameters and the results of instructions, in layout order} */
    public List<Variable> variables() {
        List<Variable> variables = new ArrayList<>();
        for (Block block : blocks()) {
            variables.addAll(block.parameters());
            for (Instruction instruction : block.instructions()) {
                if (instruction.hasResult()) {
                    variables.add(instruction);
                }
            }
        }
        return variables;
    }

    /** {@return a number above the id of every block} */
    public int blockLimit() {
        return blockLimit;
    }

    /** {@return a number above the id of every instruction and parameter} */
    public int variableLimit() {
        return variableLimit;
    }

    /** {@return a number that changes whenever a block or an edge does, to tell when an analysis is stale} */
    public int controlFlowVersion() {
        return controlFlowVersion;
    }

    /** {@return a new, empty block at the end of the layout} */
    public Block newBlock() {
        return newBlockAfter(lastInLayout);
    }

    /** {@return a new, empty block that follows another in the layout} */
    public Block newBlockAfter(Block previous) {
        Block block = new Block(this, blockLimit++);
        block.nextInLayout = previous.nextInLayout;
        previous.nextInLayout = block;
        if (block.nextInLayout == null) {
            lastInLayout = block;
        }
        layout = null;
        names = null;
        controlFlowChanged();
        return block;
    }

    /** {@return a new instruction, not yet in any block} It keeps the array of operands as its own. */
    public Instruction newInstruction(Opcode opcode, Symbol symbol, Origin origin, Value... operands) {
        ValueType type = Signature.resultOf(opcode, symbol, operands);
        return new Instruction(nextVariableId(), type, opcode, symbol, origin, operands);
    }

    /** {@return a new mutable variable} If its name is taken, it gets a suffix, as in {@code i$2}. */
    public MutableVariable newMutableVariable(String name, ValueType type) {
        if (type == ValueType.VOID) {
            throw new IllegalArgumentException("the variable " + name + " cannot be void");
        }
        if (mutableVariables == null || suffixes == null) {
            mutableVariables = new ReadOnlyList<>();
            suffixes = new HashMap<>();
        }
        String unique = name;
        while (suffixes.putIfAbsent(unique, 1) != null) {
            unique = name + "$" + suffixes.merge(name, 1, Integer::sum);
        }
        MutableVariable variable = new MutableVariable(mutableVariables.size(), unique, type);
        mutableVariables.append(variable);
        return variable;
    }

    /** {@return the mutable variables, of which a function in SSA form has none} */
    public List<MutableVariable> mutableVariables() {
        return mutableVariables == null ? List.of() : mutableVariables;
    }

    /** Forgets the mutable variables and all assignments to them: the last step of SSA construction. */
    public void dropMutableVariables() {
        mutableVariables = null;
        suffixes = null;
        variables().forEach(variable -> variable.setAssigns(null));
    }

    /**
     * Puts the blocks in another order.
     *
     * @throws IllegalArgumentException unless the list holds each block once, the entry first
     */
    public void setLayout(List<Block> order) {
        boolean[] isUnlisted = marks(blocks());
        boolean isValid = order.size() == blocks().size() && order.get(0).equals(entry);
        for (int i = 0; isValid && i < order.size(); i++) {
            isValid = isUnlisted[order.get(i).id()];
            isUnlisted[order.get(i).id()] = false;
        }
        if (!isValid) {
            throw new IllegalArgumentException("a layout lists each block once, the entry first, but found " + order);
        }
        relink(order);
    }

    /**
     * Removes the blocks that no path from the entry reaches. A pass that cuts edges calls this before it ends.
     *
     * @return whether there were any
     */
    public boolean removeUnreachableBlocks() {
        ReadOnlyList<Block> all = blocks();
        ReadOnlyList<Block> reachable = reversePostorder();
        if (reachable.size() == all.size()) {
            return false;
        }
        boolean[] isReachable = marks(reachable);
        ReadOnlyList<Block> kept = new ReadOnlyList<>(reachable.size());
        for (Block block : all) {
            if (isReachable[block.id()]) {
                kept.append(block);
            } else {
                block.discard();
            }
        }
        relink(kept);
        reversePostorder = reachable;
        return true;
    }

    /**
     * Removes the handler edges of blocks that cannot throw, and then the blocks that no path reaches.
     *
     * @return whether anything was removed
     */
    public boolean removeIdleHandlers() {
        boolean removedAny = false;
        for (Block block : blocks()) {
            if (!block.handlers().isEmpty() && !block.canThrow()) {
                block.removeHandlers();
                removedAny = true;
            }
        }
        return removeUnreachableBlocks() || removedAny;
    }

    /**
     * Removes the block parameters that no instruction needs, and those that can only ever hold one value.
     *
     * @return whether there were any
     */
    public boolean pruneParameters() {
        return ParameterPruning.run(this);
    }

    private boolean[] marks(ReadOnlyList<Block> blocks) {
        boolean[] isMarked = new boolean[blockLimit];
        for (int i = 0; i < blocks.size(); i++) {
            isMarked[blocks.get(i).id()] = true;
        }
        return isMarked;
    }

    private void relink(List<Block> order) {
        lastInLayout = entry;
        for (int i = 1; i < order.size(); i++) {
            lastInLayout.nextInLayout = order.get(i);
            lastInLayout = order.get(i);
        }
        lastInLayout.nextInLayout = null;
        layout = null;
        names = null;
    }

    Names names() {
        if (names == null) {
            names = new Names(this);
        }
        return names;
    }

    void forgetNames() {
        names = null;
    }

    /**
     * Makes a pass that still works on this function, on any thread, fail with a {@link CancellationException} when it
     * next visits blocks or instructions. That is how one that never ends is ended.
     */
    public void abandon() {
        isAbandoned = true;
    }

    void requireWanted() {
        if (isAbandoned) {
            throw new CancellationException("nobody waits for " + method + " any more");
        }
    }

    int nextVariableId() {
        requireWanted();
        return variableLimit++;
    }

    void controlFlowChanged() {
        controlFlowVersion++;
        reversePostorder = null;
    }
}
