package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Takes parameters and results away from static methods, and mends their calls. */
final class Signatures {
    private final Draft program;
    private final MethodId method;
    private final Predicate<MethodId> mayEdit;
    private final List<Shortening> found = new ArrayList<>();

    /** Edits, and the method as they leave it. */
    record Shortening(MethodId method, List<Edit> edits) {}

    Signatures(Draft program, MethodId method, Predicate<MethodId> mayEdit) {
        this.program = program;
        this.method = method;
        this.mayEdit = mayEdit;
    }

    /** The ways to take one thing away, from the last parameter to the first, and then the result. */
    List<Shortening> shortenings() {
        if ((program.method(method).access & Opcodes.ACC_STATIC) != 0) {
            for (int index = Type.getArgumentTypes(method.descriptor()).length - 1; index >= 0; index--) {
                dropParameter(index);
            }
            dropResult();
        }
        return found;
    }

    /** The parameter becomes a local that starts at zero, and the call loses the instruction that pushed it. */
    private void dropParameter(int index) {
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
        int slot = parameters.subList(0, index).stream().mapToInt(Type::getSize).sum();
        int distance = parameters.size() - index;
        Type dropped = parameters.remove(index);
        offer(
                Type.getMethodDescriptor(Type.getReturnType(method.descriptor()), parameters.toArray(Type[]::new)),
                node -> moveBehindOtherLocals(node, slot, dropped),
                (caller, call) -> {
                    List<AbstractInsnNode> code = Bodies.instructions(caller);
                    caller.instructions.remove(code.get(code.indexOf(call) - distance));
                });
    }

    private static void moveBehindOtherLocals(MethodNode node, int slot, Type type) {
        int last = node.maxLocals - type.getSize();
        boolean isUsed = false;
        for (AbstractInsnNode instruction : node.instructions) {
            if (instruction instanceof VarInsnNode access) {
                isUsed |= access.var == slot;
                access.var = renumbered(access.var, slot, type, last);
            } else if (instruction instanceof IincInsnNode increment) {
                isUsed |= increment.var == slot;
                increment.var = renumbered(increment.var, slot, type, last);
            }
        }
        if (isUsed) {
            node.instructions.insert(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), last));
            node.instructions.insert(Bodies.zero(type));
        }
    }

    private static int renumbered(int variable, int slot, Type type, int last) {
        return variable == slot ? last : variable > slot ? variable - type.getSize() : variable;
    }

    private void dropResult() {
        Type result = Type.getReturnType(method.descriptor());
        if (result.getSort() != Type.VOID) {
            offer(
                    Type.getMethodDescriptor(Type.VOID_TYPE, Type.getArgumentTypes(method.descriptor())),
                    node -> returnNothing(node.instructions, result),
                    (caller, call) -> caller.instructions.insert(call, Bodies.zero(result)));
        }
    }

    private static void returnNothing(InsnList code, Type result) {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() == result.getOpcode(Opcodes.IRETURN)) {
                code.set(instruction, new InsnNode(Opcodes.RETURN));
            }
        }
    }

    private void offer(
            String descriptor, Consumer<MethodNode> mendBody, BiConsumer<MethodNode, MethodInsnNode> mendCall) {
        List<Edit> edits = new ArrayList<>();
        for (MethodId caller : program.callersOf(method)) {
            if (!mayEdit.test(caller)) {
                return;
            }
            edits.add(Edit.ofMethod(caller, node -> {
                for (MethodInsnNode call : Bodies.callsOf(method, node)) {
                    mendCall.accept(node, call);
                    call.desc = descriptor;
                }
            }));
        }
        if (edits.isEmpty()) {
            return;
        }
        edits.add(Edit.ofMethod(method, node -> {
            Bodies.dropLocalNames(node);
            mendBody.accept(node);
            node.desc = descriptor;
            node.signature = null;
            node.parameters = null;
        }));
        found.add(new Shortening(new MethodId(method.owner(), method.name(), descriptor), edits));
    }
}
