package dev.unstack.verifier.fuzz.reduce;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The removal of a run of instructions. Pops and pushes take its place, so that the code after it finds a stack of the
 * shape that it expects. This one edit drops a statement, an operand, a branch or a whole loop.
 *
 * @param from the index of the first instruction removed
 * @param to the index of the first instruction kept
 */
record Cut(int from, int to, Frame<BasicValue> before, Frame<BasicValue> after) {
    /** The values at the bottom of the stack that can stay where they are. */
    private int shared() {
        int depth = 0;
        while (depth < Math.min(before.getStackSize(), after.getStackSize())
                && before.getStack(depth).equals(after.getStack(depth))) {
            depth++;
        }
        return depth;
    }

    /** The pops and pushes that the cut needs. */
    int patchLength() {
        return before.getStackSize() + after.getStackSize() - 2 * shared();
    }

    /** The ways to mend the stack, plainest first. If one value is missing, each likely value is a way of its own. */
    List<InsnList> patches() {
        int shared = shared();
        List<InsnList> patches = new ArrayList<>();
        InsnList zeros = pops(shared);
        for (int depth = shared; depth < after.getStackSize(); depth++) {
            zeros.add(Bodies.zero(typeOf(after.getStack(depth))));
        }
        patches.add(zeros);
        if (after.getStackSize() == shared + 1) {
            for (AbstractInsnNode value : standIns(after.getStack(shared))) {
                InsnList patch = pops(shared);
                patch.add(value);
                patches.add(patch);
            }
        }
        return patches;
    }

    private InsnList pops(int remaining) {
        InsnList code = new InsnList();
        for (int depth = before.getStackSize() - 1; depth >= remaining; depth--) {
            code.add(Bodies.pop(before.getStack(depth)));
        }
        return code;
    }

    private static Type typeOf(BasicValue value) {
        return value.equals(BasicValue.RETURNADDRESS_VALUE) ? Type.getType(Object.class) : value.getType();
    }

    /** A constant may let an optimiser fold the fault away, so the first locals of the type are tried as well. */
    private List<AbstractInsnNode> standIns(BasicValue wanted) {
        Type type = typeOf(wanted);
        List<AbstractInsnNode> values = new ArrayList<>();
        for (int slot = 0; slot < before.getLocals() && values.size() < 3; slot++) {
            if (before.getLocal(slot).equals(wanted)) {
                values.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot));
            }
        }
        switch (type.getSort()) {
            case Type.INT -> values.addAll(List.of(new InsnNode(Opcodes.ICONST_1), new InsnNode(Opcodes.ICONST_M1)));
            case Type.LONG -> values.addAll(List.of(new InsnNode(Opcodes.LCONST_1), new LdcInsnNode(-1L)));
            case Type.FLOAT -> values.addAll(List.of(new InsnNode(Opcodes.FCONST_1), new LdcInsnNode(Float.NaN)));
            case Type.DOUBLE -> values.addAll(List.of(new InsnNode(Opcodes.DCONST_1), new LdcInsnNode(Double.NaN)));
            default -> {}
        }
        return values;
    }

    /** Jumps into the run now land after the patch. A handler that began inside it goes too. */
    void apply(MethodNode method, InsnList patch) {
        List<AbstractInsnNode> code = Bodies.instructions(method);
        InsnList nodes = method.instructions;
        int start = nodes.indexOf(code.get(from));
        int end = nodes.indexOf(code.get(to - 1));
        method.tryCatchBlocks.removeIf(
                block -> nodes.indexOf(block.handler) > start && nodes.indexOf(block.handler) < end);
        nodes.insertBefore(code.get(from), patch);
        code.subList(from, to).forEach(nodes::remove);
    }
}
