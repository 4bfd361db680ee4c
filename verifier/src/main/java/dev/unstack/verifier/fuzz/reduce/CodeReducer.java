package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** One round of shrinking the code of one method. It works backwards, so that uses go before their definitions. */
final class CodeReducer {
    /** Runs up to this long are tried at every position and length; longer ones only between statements. */
    private static final int LONGEST_FINE_CUT = 8;

    private final Search search;
    private final MethodId method;
    private List<AbstractInsnNode> code = List.of();
    private final List<@Nullable Frame<BasicValue>> frames = new ArrayList<>();

    CodeReducer(Search search, MethodId method) {
        this.search = search;
        this.method = method;
    }

    void run() {
        try {
            analyse();
        } catch (IllegalArgumentException illFormed) {
            // A method that never runs need not verify. It can still be emptied or removed.
            return;
        }
        attempt(node -> {});
        attempt(CodeReducer::removeMonitors);
        cutStatements();
        for (int index = search.method(method).tryCatchBlocks.size() - 1; index >= 0; index--) {
            int handler = index;
            attempt(node -> node.tryCatchBlocks.remove(handler));
        }
        for (int end = code.size() - 1; end >= 0 && !search.isOutOfTime(); end = Math.min(end, code.size()) - 1) {
            if (!forceBranch(end) && !forwardStore(end)) {
                cutShortRunsBefore(end);
            }
        }
    }

    private void analyse() {
        MethodNode node = search.method(method);
        @Nullable Frame<BasicValue>[] byNode = Bodies.frames(method.owner(), node);
        code = Bodies.instructions(node);
        frames.clear();
        code.forEach(instruction -> frames.add(byNode[node.instructions.indexOf(instruction)]));
    }

    private boolean attempt(Consumer<MethodNode> change) {
        boolean accepted = search.tryEdits(List.of(
                Edit.ofMethod(method, change.andThen(node -> Bodies.tidy(method.owner(), node)))));
        if (accepted) {
            analyse();
        }
        return accepted;
    }

    /** Locking must stay balanced, so a monitor's instructions can only go together. */
    private static void removeMonitors(MethodNode node) {
        for (AbstractInsnNode instruction : Bodies.instructions(node)) {
            if (instruction.getOpcode() == Opcodes.MONITORENTER || instruction.getOpcode() == Opcodes.MONITOREXIT) {
                node.instructions.set(instruction, new InsnNode(Opcodes.POP));
            }
        }
    }

    /** Cuts half of the statements, then a quarter, and so on. A statement starts wherever the stack is empty. */
    private void cutStatements() {
        for (int count = statementStarts().size() / 2; count > 0; count = count > 4 ? count / 2 : count - 1) {
            List<Integer> starts = statementStarts();
            for (int last = starts.size() - 1; last > 0 && !search.isOutOfTime(); ) {
                int first = Math.max(0, last - count);
                int from = starts.get(first);
                boolean isCut = cut(from, starts.get(last)) || (last == starts.size() - 1 && returnAt(from));
                starts = statementStarts();
                last = Math.min(isCut || count > 4 ? first : last - 1, starts.size() - 1);
            }
        }
    }

    private List<Integer> statementStarts() {
        List<Integer> starts = new ArrayList<>();
        for (int index = 0; index < code.size(); index++) {
            Frame<BasicValue> frame = frames.get(index);
            if (frame != null && frame.getStackSize() == 0) {
                starts.add(index);
            }
        }
        return starts;
    }

    private boolean returnAt(int index) {
        return attempt(
                node -> node.instructions.insertBefore(Bodies.instructions(node).get(index), Bodies.returnZero(node)));
    }

    private void cutShortRunsBefore(int end) {
        for (int from = Math.max(0, end - LONGEST_FINE_CUT); from < end; from++) {
            if (cut(from, end)) {
                return;
            }
        }
    }

    private boolean cut(int from, int to) {
        Frame<BasicValue> before = frames.get(from);
        Frame<BasicValue> after = frames.get(to);
        if (before == null || after == null) {
            return false;
        }
        Cut cut = new Cut(from, to, before, after);
        // A long run that needs a long patch straddles expressions, and a shorter run inside it does better.
        if (to - from > 1 && cut.patchLength() > 1) {
            return false;
        }
        for (InsnList patch : cut.patches()) {
            if (attempt(node -> cut.apply(node, patch))) {
                return true;
            }
        }
        return false;
    }

    /** Does without a local that only copies a constant or another local, by using that in its place. */
    private boolean forwardStore(int index) {
        if (index == 0 || !isStore(code.get(index)) || code.get(index - 1).getOpcode() > Opcodes.ALOAD) {
            return false;
        }
        return attempt(node -> {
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
        });
    }

    private static boolean isStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.ISTORE && instruction.getOpcode() <= Opcodes.ASTORE;
    }

    /** Makes a branch or a switch always take one of its targets. Never taking a branch is a cut. */
    private boolean forceBranch(int index) {
        for (int choice = 0; choice < targets(code.get(index)).size(); choice++) {
            int chosen = choice;
            if (attempt(node -> replaceWithJump(node, Bodies.instructions(node).get(index), chosen))) {
                return true;
            }
        }
        return false;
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
