package dev.unstack.verifier.fuzz.reduce;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * How much there is to read in a class. Every accepted edit lowers it, so a reduction ends. It is not a plain count, as
 * trading a call for two pops and a constant opens the way to removing all three.
 */
final class Weight {
    private static final int SIMPLEST = 2;
    private static final int PLAIN = 3;
    private static final int BRANCH = 8;
    private static final int LINKED = 12;

    private Weight() {}

    static int of(ClassNode type) {
        int weight = type.fields.size() + type.methods.size() + type.interfaces.size();
        for (MethodNode method : type.methods) {
            weight += method.tryCatchBlocks.size() * PLAIN;
            weight += Type.getArgumentTypes(method.desc).length * BRANCH + (method.desc.endsWith(")V") ? 0 : BRANCH);
            for (AbstractInsnNode instruction : method.instructions) {
                weight += of(instruction);
            }
        }
        return weight;
    }

    static int of(List<AbstractInsnNode> instructions) {
        return instructions.stream().mapToInt(Weight::of).sum();
    }

    private static int of(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return switch (instruction.getType()) {
            case AbstractInsnNode.LABEL, AbstractInsnNode.LINE, AbstractInsnNode.FRAME -> 0;
            case AbstractInsnNode.METHOD_INSN, AbstractInsnNode.INVOKE_DYNAMIC_INSN -> LINKED;
            case AbstractInsnNode.FIELD_INSN, AbstractInsnNode.TYPE_INSN -> BRANCH;
            case AbstractInsnNode.TABLESWITCH_INSN, AbstractInsnNode.LOOKUPSWITCH_INSN -> LINKED;
            case AbstractInsnNode.JUMP_INSN -> opcode == Opcodes.GOTO ? PLAIN : BRANCH;
            default -> opcode <= Opcodes.LDC || opcode == Opcodes.POP || opcode == Opcodes.POP2 ? SIMPLEST : PLAIN;
        };
    }
}
