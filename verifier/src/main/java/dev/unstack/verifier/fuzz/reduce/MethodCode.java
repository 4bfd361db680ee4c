package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** The code of a method as it stands, and the ways to shorten it. A place in it is the index of an instruction. */
final class MethodCode {
    /** Runs up to this long are cut at every position and length; longer ones only between statements. */
    static final int LONGEST_FINE_CUT = 8;

    /** Runs of up to this many statements are cut at every statement; longer ones only end to end. */
    static final int LONGEST_SLIDING_RUN = 4;

    private final List<AbstractInsnNode> instructions;
    private final List<@Nullable Frame<BasicValue>> frames = new ArrayList<>();

    private MethodCode(String owner, MethodNode method) {
        @Nullable Frame<BasicValue>[] byNode = Bodies.frames(owner, method);
        instructions = Bodies.instructions(method);
        instructions.forEach(instruction -> frames.add(byNode[method.instructions.indexOf(instruction)]));
    }

    /** Gives nothing for ill-formed code. A method that never runs need not verify, and can still be emptied. */
    static Optional<MethodCode> of(Draft program, MethodId method) {
        try {
            return Optional.of(new MethodCode(method.owner(), program.method(method)));
        } catch (IllegalArgumentException illFormed) {
            return Optional.empty();
        }
    }

    /** The number of statements to cut after runs of this many have been tried. */
    static int nextShorterRun(int count) {
        return count > LONGEST_SLIDING_RUN ? count / 2 : count - 1;
    }

    List<AbstractInsnNode> instructions() {
        return instructions;
    }

    int size() {
        return instructions.size();
    }

    /** A statement starts wherever the stack is empty. */
    List<Integer> statementStarts() {
        List<Integer> starts = new ArrayList<>();
        for (int index = 0; index < size(); index++) {
            Frame<BasicValue> frame = frames.get(index);
            if (frame != null && frame.getStackSize() == 0) {
                starts.add(index);
            }
        }
        return starts;
    }

    /** The ways to do without a run of instructions, plainest first. */
    List<Consumer<MethodNode>> cuts(int from, int to) {
        Frame<BasicValue> before = frames.get(from);
        Frame<BasicValue> after = frames.get(to);
        if (before == null || after == null) {
            return List.of();
        }
        Cut cut = new Cut(from, to, before, after);
        // A long run that needs a long patch straddles expressions, and a shorter run inside it does better.
        if (to - from > 1 && cut.patchLength() > 1) {
            return List.of();
        }
        return IntStream.range(0, cut.patches().size())
                .<Consumer<MethodNode>>mapToObj(
                        way -> node -> cut.apply(node, cut.patches().get(way)))
                .toList();
    }

    static void returnAt(MethodNode node, int index) {
        node.instructions.insertBefore(Bodies.instructions(node).get(index), Bodies.returnZero(node));
    }

    /** Locking must stay balanced, so a monitor's instructions can only go together. */
    static void removeMonitors(MethodNode node) {
        for (AbstractInsnNode instruction : Bodies.instructions(node)) {
            if (instruction.getOpcode() == Opcodes.MONITORENTER || instruction.getOpcode() == Opcodes.MONITOREXIT) {
                node.instructions.set(instruction, new InsnNode(Opcodes.POP));
            }
        }
    }

    /** Whether this instruction stores a constant or the value of another local. */
    boolean isCopy(int index) {
        int opcode = instructions.get(index).getOpcode();
        return index > 0
                && opcode >= Opcodes.ISTORE
                && opcode <= Opcodes.ASTORE
                && instructions.get(index - 1).getOpcode() <= Opcodes.ALOAD;
    }

    /** Does without a local that is only such a copy, by using what it copies in its place. */
    static void forwardStore(MethodNode node, int index) {
        List<AbstractInsnNode> copy = Bodies.instructions(node);
        AbstractInsnNode source = copy.get(index - 1);
        VarInsnNode store = (VarInsnNode) copy.get(index);
        int load = store.getOpcode() - Opcodes.ISTORE + Opcodes.ILOAD;
        for (AbstractInsnNode later : copy.subList(index + 1, copy.size())) {
            if (later.getOpcode() == load && ((VarInsnNode) later).var == store.var) {
                node.instructions.set(later, source.clone(Map.of()));
            }
        }
        node.instructions.remove(source);
        node.instructions.remove(store);
    }

    /** The ways to make a branch or a switch always take one of its targets. Never taking a branch is a cut. */
    List<Consumer<MethodNode>> forcedBranches(int index) {
        return IntStream.range(0, targets(instructions.get(index)).size())
                .<Consumer<MethodNode>>mapToObj(choice ->
                        node -> replaceWithJump(node, Bodies.instructions(node).get(index), choice))
                .toList();
    }

    private static void replaceWithJump(MethodNode node, AbstractInsnNode branch, int choice) {
        boolean comparesTwo = branch.getOpcode() >= Opcodes.IF_ICMPEQ && branch.getOpcode() <= Opcodes.IF_ACMPNE;
        node.instructions.insertBefore(branch, new InsnNode(comparesTwo ? Opcodes.POP2 : Opcodes.POP));
        node.instructions.set(
                branch, new JumpInsnNode(Opcodes.GOTO, targets(branch).get(choice)));
    }

    private static List<LabelNode> targets(AbstractInsnNode instruction) {
        List<LabelNode> targets = new ArrayList<>();
        if (instruction instanceof TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
        } else if (instruction instanceof JumpInsnNode jump
                && jump.getOpcode() != Opcodes.GOTO
                && jump.getOpcode() != Opcodes.JSR) {
            targets.add(jump.label);
        }
        return targets.stream().distinct().toList();
    }
}
