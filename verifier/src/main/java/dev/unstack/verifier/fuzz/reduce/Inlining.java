package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts the code of a static method in place of its only call, and removes the method. */
final class Inlining {
    private Inlining() {}

    static Optional<List<Edit>> of(Draft program, MethodId callee, MethodId caller) {
        MethodNode node = program.method(callee);
        boolean isPossible = (node.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNCHRONIZED)) == Opcodes.ACC_STATIC
                && !caller.equals(callee)
                && Bodies.callsOf(callee, program.method(caller)).size() == 1;
        if (!isPossible) {
            return Optional.empty();
        }
        return Optional.of(List.of(
                Edit.ofMethod(caller, into -> inline(Edit.find(program.copyOf(callee.owner()), callee), callee, into)),
                Removal.of(callee.owner(), node).edit()));
    }

    private static void inline(MethodNode body, MethodId callee, MethodNode caller) {
        int firstLocal = caller.maxLocals;
        LabelNode end = new LabelNode();
        for (AbstractInsnNode instruction : body.instructions.toArray()) {
            if (instruction instanceof VarInsnNode access) {
                access.var += firstLocal;
            } else if (instruction instanceof IincInsnNode increment) {
                increment.var += firstLocal;
            } else if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
                body.instructions.set(instruction, new JumpInsnNode(Opcodes.GOTO, end));
            }
        }
        body.instructions.add(end);
        int slot = firstLocal;
        for (Type parameter : Type.getArgumentTypes(callee.descriptor())) {
            body.instructions.insert(new VarInsnNode(parameter.getOpcode(Opcodes.ISTORE), slot));
            slot += parameter.getSize();
        }
        MethodInsnNode call = Bodies.callsOf(callee, caller).get(0);
        caller.instructions.insert(call, body.instructions);
        caller.instructions.remove(call);
        caller.tryCatchBlocks.addAll(0, body.tryCatchBlocks);
        caller.maxLocals += body.maxLocals;
        caller.maxStack += body.maxStack;
    }
}
