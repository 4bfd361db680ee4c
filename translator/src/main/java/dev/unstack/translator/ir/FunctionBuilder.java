package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a function instruction by instruction, as a compiler's front end does.
 *
 * <pre>{@code
 * ClassFile demo = new ClassDeclaration("Demo").method(Modifier.STATIC, "twice", "(I)I").build();
 * FunctionBuilder builder = new FunctionBuilder(demo.methods().get(0));
 * builder.returnFrom(builder.emit(Opcode.IMUL, builder.parameter(0), Literal.ofInt(2)));
 * Function twice = builder.function();
 * }</pre>
 *
 * <p>It may pass values from block to block as arguments, or keep them in {@link #newVariable mutable variables}. A
 * block is finished by its jump, branch, switch, return or throw: writing more to it is an {@link
 * IllegalStateException}.
 */
public final class FunctionBuilder {
    private final Function function;
    private final Set<Block> written = new LinkedHashSet<>();
    private Block current;
    private Origin origin;

    /** Starts at the entry block of a new function. */
    public FunctionBuilder(MethodInfo method) {
        function = new Function(method);
        current = function.entry();
        written.add(current);
        origin = new Origin(method, 0, -1, null);
    }

    /**
     * {@return the function, without any block that nothing leads to} Mutable variables stay in it until it is
     * translated, or given to {@code SsaConstruction}.
     */
    public Function function() {
        Set<Block> layout = new LinkedHashSet<>(written);
        layout.retainAll(new HashSet<>(function.blocks()));
        layout.addAll(function.blocks());
        function.setLayout(List.copyOf(layout));
        function.removeUnreachableBlocks();
        return function;
    }

    /** {@return a parameter of the block being written} At the entry, these are the method's, receiver first. */
    public Parameter parameter(int index) {
        return current.parameters().get(index);
    }

    /** {@return a new block with parameters of these types} */
    public Block newBlock(ValueType... parameterTypes) {
        Block block = function.newBlock();
        for (ValueType type : parameterTypes) {
            block.addParameter(type);
        }
        return block;
    }

    /** {@return a variable that may be assigned any number of times, and be the operand of any instruction} */
    public MutableVariable newVariable(String name, ValueType type) {
        return function.newMutableVariable(name, type);
    }

    /** Assigns a value to a variable, with a move. */
    public void assign(MutableVariable variable, Value value) {
        assign(variable, Opcode.MOVE, value);
    }

    /** Assigns the result of a new instruction that names nothing to a variable. That needs no move. */
    public void assign(MutableVariable variable, Opcode opcode, Value... operands) {
        assign(variable, opcode, Symbol.NONE, operands);
    }

    /** Assigns the result of a new instruction to a variable. That needs no move. */
    public void assign(MutableVariable variable, Opcode opcode, Symbol symbol, Value... operands) {
        emit(opcode, symbol, operands).setAssigns(variable);
    }

    /** {@return whether the block being written is finished, as it is after a {@code return} statement} */
    public boolean isTerminated() {
        return current.isTerminated();
    }

    /** Goes on writing in another block. Blocks are laid out in the order in which they are first written in. */
    public void switchTo(Block block) {
        current = block;
        written.add(block);
    }

    /** Sets the source line of the instructions that follow, for stack traces. */
    public void line(int line) {
        origin = new Origin(function.method(), 0, line, null);
    }

    /** {@return a new instruction that names nothing, at the end of the block being written} */
    public Instruction emit(Opcode opcode, Value... operands) {
        return emit(opcode, Symbol.NONE, operands);
    }

    /** {@return a new instruction at the end of the block being written} */
    public Instruction emit(Opcode opcode, Symbol symbol, Value... operands) {
        return open().append(function.newInstruction(opcode, symbol, origin, operands));
    }

    /** Sends exceptions of a class, or all if it is null, from the current block to one that starts with catch. */
    public void onException(@Nullable String className, Block handler, Value... arguments) {
        current.addHandler(new Edge(new Edge.Catch(className, origin), handler, arguments));
    }

    /** Ends the block with a jump. */
    public void jump(Block target, Value... arguments) {
        open().jump(origin, new Edge(target, arguments));
    }

    /** Ends the block with a comparison, such as {@link Opcode#IF_ILT}. */
    public void branch(Opcode comparison, Value left, Value right, Edge whenTrue, Edge whenFalse) {
        open().terminate(function.newInstruction(comparison, Symbol.NONE, origin, left, right), whenTrue, whenFalse);
    }

    /** Ends the block with a switch that has an edge for each key, and then one for the default. */
    public void select(Value selector, Symbol.Cases keys, Edge... edges) {
        open().terminate(function.newInstruction(Opcode.SWITCH, keys, origin, selector), edges);
    }

    /** Ends the block by returning one value, or none. */
    public void returnFrom(Value... result) {
        open().terminate(function.newInstruction(Opcode.RETURN, Symbol.NONE, origin, result));
    }

    /** Ends the block by throwing. */
    public void raise(Value exception) {
        open().terminate(function.newInstruction(Opcode.THROW, Symbol.NONE, origin, exception));
    }

    private Block open() {
        if (current.isTerminated()) {
            throw new IllegalStateException("block " + current + " of " + function.method() + " already ends in "
                    + current.terminator().opcode().mnemonic()
                    + ", so nothing more can run in it: switchTo another block, or ask isTerminated() first");
        }
        return current;
    }
}
