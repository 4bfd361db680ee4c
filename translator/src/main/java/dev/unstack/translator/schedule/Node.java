package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.stackcode.Source;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackInstruction;
import dev.unstack.translator.stackcode.StackOpcodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction or a label in a {@link Draft}. Locals and targets have no numbers yet. */
final class Node {
    /** A way to a handler, whose type resolves in the class of a method. */
    record Catch(@Nullable String type, MethodInfo method, Node label) {}

    final Source source;

    /** A guess at how often this runs for one call of the method. */
    final double frequency;

    /** The slots that it takes from the stack, and those that it leaves there. */
    final int pops;

    final int pushes;

    /** The slots on the stack before it. */
    int depth;

    List<Node> targets = List.of();
    List<Catch> catches = List.of();

    /** For a label, a node for each jump or exception that leads here. */
    List<Node> sources = List.of();

    boolean isHandler;
    Node previous = this;
    Node next = this;

    /** Work space: the last walk that came here, and a number that it left. */
    int visit;

    int note;

    /** A label is a {@code nop}. The opcode is kept apart, since every step of every walk asks for it. */
    private StackInstruction instruction;

    private int opcode;
    private @Nullable Variable variable;

    Node(StackInstruction instruction, Source source, double frequency) {
        this.instruction = instruction;
        opcode = instruction.opcode();
        this.source = source;
        this.frequency = frequency;
        StackEffect effect = StackEffect.of(instruction);
        pops = StackEffect.slotsOf(effect.popped());
        pushes = StackEffect.slotsOf(effect.pushed());
    }

    static Node label(Source source, double frequency, int depth) {
        var label = new Node(new StackInstruction.Plain(NOP), source, frequency);
        label.sources = new ArrayList<>();
        label.depth = depth;
        return label;
    }

    /** A new node that stems from the same bytecode as this one, and runs as often. */
    Node sibling(StackInstruction other) {
        return new Node(other, source, frequency);
    }

    StackInstruction instruction() {
        return instruction;
    }

    int opcode() {
        return opcode;
    }

    /** Makes this take its two operands the other way round, which it must be able to. */
    void mirror() {
        instruction = Objects.requireNonNull(Selection.mirrored(instruction));
        opcode = instruction.opcode();
    }

    /** The variable of a load, a store or an increment. */
    Variable variable() {
        return Objects.requireNonNull(variable);
    }

    Node naming(Variable named) {
        variable = named;
        return this;
    }

    boolean names(Variable other) {
        return variable == other;
    }

    boolean namesVariable() {
        return variable != null;
    }

    boolean isLabel() {
        return opcode() == NOP;
    }

    boolean isLoad() {
        return StackOpcodes.isLoad(opcode());
    }

    boolean isStore() {
        return StackOpcodes.isStore(opcode());
    }

    boolean isPop() {
        return opcode() == POP || opcode() == POP2;
    }

    /** Whether this only pushes a variable or a literal, and so may run earlier. */
    boolean isPush() {
        return isLoad() || opcode() == ACONST_NULL || (opcode() == LDC && !StackEffect.canThrow(instruction));
    }

    boolean fallsThrough() {
        return RawOpcodes.fallsThrough(opcode());
    }

    /** Whether control goes straight through this node, and comes only from the one before. */
    boolean isInsideBlock() {
        return !isLabel() && targets.isEmpty() && fallsThrough();
    }

    int depthAfter() {
        return depth - pops + pushes;
    }

    /** The slots on the stack that this leaves alone. */
    int floor() {
        return depth - pops;
    }

    List<Node> predecessors() {
        List<Node> all = new ArrayList<>(2);
        addPredecessorsTo(all);
        return all;
    }

    void addPredecessorsTo(List<Node> list) {
        if (!sources.isEmpty()) {
            list.addAll(sources);
        }
        if (previous.fallsThrough()) {
            list.add(previous);
        }
    }

    void jumpTo(List<Node> labels) {
        targets = labels;
        for (Node label : labels) {
            label.sources.add(this);
        }
    }

    /** Makes the jumps from here to one label go to another. */
    void redirect(Node from, Node to) {
        targets = new ArrayList<>(targets);
        for (int i = 0; i < targets.size(); i++) {
            if (targets.get(i) == from) {
                targets.set(i, to);
                from.sources.remove(this);
                to.sources.add(this);
            }
        }
    }

    /** Puts a node after this one, at the depth that this one leaves, and returns it. */
    Node append(Node added) {
        if (!added.isLabel()) {
            added.depth = depthAfter();
        }
        added.previous = this;
        added.next = next;
        next.previous = added;
        next = added;
        return added;
    }

    /** Takes this out of its draft. It keeps its own links, so that a loop that is at it can go on. */
    void remove() {
        previous.next = next;
        next.previous = previous;
    }

    /** Replaces this with some instructions that are only opcodes. */
    void replaceWith(int... opcodes) {
        Node last = previous;
        remove();
        int reached = depth;
        for (int opcode : opcodes) {
            last = last.append(sibling(new StackInstruction.Plain(opcode)));
            last.depth = reached;
            reached = last.depthAfter();
        }
    }
}
