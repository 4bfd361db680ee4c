package dev.unstack.translator.ir;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parameters, then instructions that run in order, the last of them a terminator.
 *
 * <p>An instruction that throws leaves by the first of the block's {@link #handlers} that matches, or else leaves the
 * method. Nothing that the block defines, not even a parameter, is available on those edges. A block that they enter
 * starts with {@code catch}, and no other kind of edge enters it.
 */
public final class Block {
    private final Function function;
    private final int id;
    private final ReadOnlyList<Parameter> parameters = new ReadOnlyList<>();
    private final ReadOnlyList<Edge> predecessors = new ReadOnlyList<>();
    private final ReadOnlyList<Edge> successors = new ReadOnlyList<>();
    private final ReadOnlyList<Edge> handlers = new ReadOnlyList<>();
    private @Nullable Instruction first;
    private @Nullable Instruction last;

    @Nullable
    Block nextInLayout;

    Block(Function function, int id) {
        this.function = function;
        this.id = id;
    }

    /** {@return the function that this block belongs to} */
    public Function function() {
        return function;
    }

    /** {@return a number unique in the function and below {@link Function#blockLimit}, to index tables by} */
    public int id() {
        return id;
    }

    /** {@return the values that each entering edge supplies} */
    public ReadOnlyList<Parameter> parameters() {
        return parameters;
    }

    /** {@return the edges that enter this block, in no particular order} Copy the list before changing those edges. */
    public ReadOnlyList<Edge> predecessors() {
        return predecessors;
    }

    /**
     * {@return the edges of the terminator} A two-way branch has the taken edge first; profiles count by that, so
     * leave it to code generation to turn a branch round. A switch has one edge for each key, then the default.
     */
    public ReadOnlyList<Edge> successors() {
        return successors;
    }

    /** {@return the edges that an exception may take, in the order in which they are tried} */
    public ReadOnlyList<Edge> handlers() {
        return handlers;
    }

    /** {@return the number of edges that leave this block: its successors and its handlers} */
    public int exitCount() {
        return successors.size() + handlers.size();
    }

    /** {@return one of the edges that leave this block, counting successors and then handlers} */
    public Edge exit(int index) {
        return index < successors.size() ? successors.get(index) : handlers.get(index - successors.size());
    }

    /** {@return the first instruction, or null while there is none} */
    public @Nullable Instruction first() {
        return first;
    }

    /** {@return whether the block ends in a terminator, as every finished block does} */
    public boolean isTerminated() {
        return last != null && last.opcode().isTerminator();
    }

    /**
     * {@return the last instruction}
     *
     * @throws IllegalStateException if the block is not yet terminated
     */
    public Instruction terminator() {
        function.requireWanted();
        if (last == null || !last.opcode().isTerminator()) {
            throw new IllegalStateException(this + " has no terminator");
        }
        return last;
    }

    /** {@return the instructions, terminator included} A loop over them may move or remove the one that it is at. */
    public Iterable<Instruction> instructions() {
        function.requireWanted();
        return new Iterable<>() {
            @Override
            public Iterator<Instruction> iterator() {
                return new Cursor(first);
            }
        };
    }

    /** {@return whether any instruction of this block may throw} */
    public boolean canThrow() {
        for (Instruction instruction = last; instruction != null; instruction = instruction.previous) {
            if (instruction.canThrow()) {
                return true;
            }
        }
        return false;
    }

    /** {@return a new last parameter} Each entering edge then needs {@link Edge#addArgument one more argument}. */
    public Parameter addParameter(ValueType type) {
        Parameter parameter = new Parameter(function.nextVariableId(), type, this, parameters.size());
        parameters.append(parameter);
        function.forgetNames();
        return parameter;
    }

    /**
     * Removes parameters, and their arguments from every entering edge.
     *
     * @return whether any was removed
     */
    public boolean removeParameters(Predicate<Parameter> isUnwanted) {
        int kept = 0;
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            if (isUnwanted.test(parameter)) {
                parameter.index = -1;
            } else {
                parameters.put(kept++, parameter);
            }
        }
        if (kept == parameters.size()) {
            return false;
        }
        parameters.truncate(kept);
        function.forgetNames();
        for (int i = 0; i < predecessors.size(); i++) {
            Edge edge = predecessors.get(i);
            Value[] arguments = new Value[kept];
            for (int k = 0; k < kept; k++) {
                arguments[k] = edge.argument(parameters.get(k).index);
            }
            edge.setArguments(arguments);
        }
        for (int k = 0; k < kept; k++) {
            parameters.get(k).index = k;
        }
        return true;
    }

    /**
     * Puts an instruction at the end, but before the terminator if there is one, first taking it out of any block.
     *
     * @return the instruction
     */
    public Instruction append(Instruction instruction) {
        if (instruction.opcode().isTerminator()) {
            throw new IllegalArgumentException(instruction.opcode().mnemonic() + " ends a block; use terminate");
        }
        if (instruction.isPlaced()) {
            instruction.remove();
        }
        link(instruction, isTerminated() ? last : null);
        return instruction;
    }

    /** Ends the block, replacing any terminator and successors that it had. The old edges may be given again. */
    public void terminate(Instruction terminator, Edge... edges) {
        if (!terminator.opcode().isTerminator()) {
            throw new IllegalArgumentException(terminator.opcode().mnemonic() + " cannot end a block");
        }
        if (isTerminated()) {
            terminator().remove();
        }
        if (terminator.isPlaced()) {
            terminator.remove();
        }
        link(terminator, null);
        for (Edge edge : edges) {
            edge.attach(this);
            successors.append(edge);
        }
        function.controlFlowChanged();
    }

    /** Ends the block with a {@code goto}, replacing any terminator and successors that it had. */
    public void jump(Origin origin, Edge edge) {
        terminate(function.newInstruction(Opcode.GOTO, Symbol.NONE, origin), edge);
    }

    /** Adds a handler edge, to be tried after those already there. */
    public void addHandler(Edge edge) {
        if (!edge.isHandler()) {
            throw new IllegalArgumentException("a handler edge must say what it catches");
        }
        edge.attach(this);
        handlers.append(edge);
    }

    /** Removes all the handler edges. */
    public void removeHandlers() {
        detachAll(handlers);
    }

    /**
     * Moves an instruction and all after it to a new block that follows this one and has the same handlers. This
     * block then jumps there.
     *
     * @return the new block
     */
    public Block splitBefore(Instruction instruction) {
        Block tail = function.newBlockAfter(this);
        for (int i = 0; i < handlers.size(); i++) {
            tail.addHandler(handlers.get(i).copy());
        }
        moveTail(instruction, tail);
        jump(instruction.origin(), new Edge(tail));
        return tail;
    }

    /**
     * Replaces this block's terminator with all the instructions and successors of another block. The caller deals
     * with that block's parameters and handlers; left empty, it must end up unreachable.
     */
    public void absorb(Block other) {
        terminator().remove();
        other.moveTail(other.first, this);
        other.removeHandlers();
    }

    private void moveTail(@Nullable Instruction start, Block destination) {
        Instruction terminator = terminator();
        Edge[] edges = successors.toArray(new Edge[0]);
        for (Instruction moving = start; moving != null && !moving.equals(terminator); ) {
            Instruction following = moving.next;
            destination.append(moving);
            moving = following;
        }
        destination.terminate(terminator, edges);
    }

    void link(Instruction instruction, @Nullable Instruction before) {
        Instruction after = before == null ? last : before.previous;
        instruction.block = this;
        instruction.previous = after;
        instruction.next = before;
        join(after, instruction);
        join(instruction, before);
        function.forgetNames();
    }

    void unlink(Instruction instruction) {
        join(instruction.previous, instruction.next);
        function.forgetNames();
        instruction.block = null;
        instruction.previous = null;
        instruction.next = null;
        if (instruction.opcode().isTerminator()) {
            detachAll(successors);
        }
    }

    private void join(@Nullable Instruction earlier, @Nullable Instruction later) {
        if (earlier == null) {
            first = later;
        } else {
            earlier.next = later;
        }
        if (later == null) {
            last = earlier;
        } else {
            later.previous = earlier;
        }
    }

    /** Empties a block that has left its function, so that its instructions no longer count as placed. */
    void discard() {
        removeHandlers();
        while (last != null) {
            unlink(last);
        }
    }

    private static void detachAll(ReadOnlyList<Edge> edges) {
        for (int i = 0; i < edges.size(); i++) {
            edges.get(i).detach();
        }
        edges.truncate(0);
    }

    void addPredecessor(Edge edge) {
        edge.indexInTarget = predecessors.size();
        predecessors.append(edge);
        function.controlFlowChanged();
    }

    void removePredecessor(Edge edge) {
        Edge moved = predecessors.get(predecessors.size() - 1);
        predecessors.put(edge.indexInTarget, moved);
        moved.indexInTarget = edge.indexInTarget;
        predecessors.truncate(predecessors.size() - 1);
        function.controlFlowChanged();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    /** Hashes by id, so that hash tables of blocks iterate in the same order on every run. */
    @Override
    public int hashCode() {
        return id;
    }

    /** {@return the label that printed IR now shows, such as {@code b2}} Its number is not the {@link #id}. */
    @Override
    public String toString() {
        return Names.of(this);
    }

    private static final class Cursor implements Iterator<Instruction> {
        private @Nullable Instruction upcoming;

        Cursor(@Nullable Instruction start) {
            upcoming = start;
        }

        @Override
        public boolean hasNext() {
            return upcoming != null;
        }

        @Override
        public Instruction next() {
            Instruction instruction = upcoming;
            if (instruction == null) {
                throw new NoSuchElementException();
            }
            upcoming = instruction.next;
            return instruction;
        }
    }
}
