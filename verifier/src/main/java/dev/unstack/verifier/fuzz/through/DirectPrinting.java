package dev.unstack.verifier.fuzz.through;

import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has a generated program print each value where it would log it. The log takes a field and a dozen instructions, none
 * of which shrinking can remove alone.
 */
final class DirectPrinting {
    private static final String BUILDER = "java/lang/StringBuilder";
    private static final String STREAM = "java/io/PrintStream";

    private DirectPrinting() {}

    static ClassFiles of(ClassFiles program, String mainClass) {
        String name = mainClass.replace('.', '/');
        ClassNode main = new ClassNode();
        new ClassReader(program.get(name)).accept(main, 0);
        for (MethodNode method : main.methods) {
            if (method.name.equals("main")) {
                callOnly(method);
            } else if (method.name.equals("see")) {
                print(method);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        main.accept(writer);
        return program.with(Map.of(name, writer.toByteArray()));
    }

    private static void callOnly(MethodNode main) {
        for (AbstractInsnNode instruction : main.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.GETSTATIC) {
                main.instructions.remove(instruction);
            } else if (instruction.getOpcode() == Opcodes.INVOKEVIRTUAL) {
                main.instructions.set(instruction, new InsnNode(Opcodes.POP));
            }
        }
    }

    /** {@code log.append(value).append('\n')} becomes {@code System.out.println(value)}. */
    private static void print(MethodNode see) {
        boolean hasPrinted = false;
        for (AbstractInsnNode node : see.instructions.toArray()) {
            if (hasPrinted && node.getOpcode() >= 0 && node.getOpcode() != Opcodes.RETURN) {
                see.instructions.remove(node);
            } else if (node instanceof FieldInsnNode log && log.desc.contains(BUILDER)) {
                see.instructions.set(
                        node, new FieldInsnNode(Opcodes.GETSTATIC, "java/lang/System", "out", "L" + STREAM + ";"));
            } else if (node instanceof MethodInsnNode append && append.owner.equals(BUILDER)) {
                String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, Type.getArgumentTypes(append.desc));
                see.instructions.set(node, new MethodInsnNode(Opcodes.INVOKEVIRTUAL, STREAM, "println", descriptor));
                hasPrinted = true;
            } else if (node instanceof FrameNode frame && frame.stack != null) {
                frame.stack.replaceAll(type -> type.equals(BUILDER) ? STREAM : type);
            }
        }
    }
}
