package dev.unstack.translator.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A way from one block to another, with an argument for each parameter of the target. All the arguments are read
 * before any parameter is written. An edge joins the graph through {@link Block#terminate} or {@link Block#addHandler}.
 */
public final class Edge {
    private final @Nullable Catch catches;
    private Block target;
    private Value[] arguments;

    @Nullable
    Block source;

    int indexInTarget;

    /**
     * Which exceptions a handler edge takes.
     *
     * @param className the internal name of their class, or null for all
     * @param origin the start of the handler, in whose class the name resolves
     */
    public record Catch(@Nullable String className, Origin origin) {}

    /** Makes an ordinary edge, which keeps the array of arguments as its own. */
    public Edge(Block target, Value... arguments) {
        this(null, target, arguments);
    }

    /** Makes a handler edge, or an ordinary one if {@code catches} is null. It keeps the array as its own. */
    public Edge(@Nullable Catch catches, Block target, Value... arguments) {
        this.catches = catches;
        this.target = target;
        this.arguments = arguments;
    }

    /**
     * {@return the block that this edge leaves}
     *
     * @throws IllegalStateException if the edge is not in the graph
     */
    public Block source() {
        if (source == null) {
            throw new IllegalStateException("the edge to " + target + " is not in the graph");
        }
        return source;
    }

    /** {@return the block that this edge enters} */
    public Block target() {
        return target;
    }

    /** {@return whether an exception takes this edge} */
    public boolean isHandler() {
        return catches != null;
    }

    /** {@return which exceptions take this edge, or null if it is an ordinary one} */
    public @Nullable Catch catches() {
        return catches;
    }

    /** {@return the number of arguments} */
    public int argumentCount() {
        return arguments.length;
    }

    /** {@return the argument for the target's parameter at this index} */
    public Value argument(int index) {
        return Value.read(arguments, index);
    }

    /** {@return a copy of the arguments} */
    public Value[] arguments() {
        Value[] copy = new Value[arguments.length];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = argument(i);
        }
        return copy;
    }

    /** Changes one argument. */
    public void setArgument(int index, Value value) {
        arguments[index] = value;
    }

    /** Replaces all the arguments, keeping the array. */
    public void setArguments(Value... values) {
        arguments = values;
    }

    /** Adds the argument for a parameter that was added to the target. */
    public void addArgument(Value value) {
        arguments = Arrays.copyOf(arguments, arguments.length + 1);
        arguments[arguments.length - 1] = value;
    }

    /** {@return an edge like this one that is not yet in the graph} */
    public Edge copy() {
        return new Edge(catches, target, arguments());
    }

    /** Leads this edge to another block, with other arguments. This reorders the old target's predecessors. */
    public void redirect(Block newTarget, Value... newArguments) {
        if (source != null) {
            target.removePredecessor(this);
            newTarget.addPredecessor(this);
        }
        target = newTarget;
        arguments = newArguments;
    }

    void attach(Block block) {
        if (source != null) {
            throw new IllegalArgumentException("the edge " + this + " is already in the graph; use a copy");
        }
        source = block;
        target.addPredecessor(this);
    }

    void detach() {
        target.removePredecessor(this);
        source = null;
    }

    @Override
    public String toString() {
        return source + " -> " + target;
    }
}
