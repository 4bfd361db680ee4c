package dev.unstack.benchmarks.mutation;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A class with one instruction changed.
 *
 * @param method the index of the method in its class
 * @param instruction the index of the instruction in that method
 * @param place the class and line, for the report
 */
record Mutant(String className, int method, int instruction, Change change, String place) {
    private static final Map<Integer, Integer> OPPOSITES =
            Map.of(IADD, ISUB, ISUB, IADD, LADD, LSUB, LSUB, LADD, ICONST_0, ICONST_1, ICONST_1, ICONST_0);

    /** The usual operators of mutation testing. A null check is left alone, since its loss only crashes the pass. */
    enum Change {
        ALWAYS_JUMPS,
        NEVER_JUMPS,
        OPPOSITE_OPERATOR_OR_CONSTANT,
        CALL_DROPPED;

        boolean fits(AbstractInsnNode instruction) {
            int opcode = instruction.getOpcode();
            return switch (this) {
                case ALWAYS_JUMPS, NEVER_JUMPS -> opcode >= IFEQ && opcode <= IF_ACMPNE;
                case OPPOSITE_OPERATOR_OR_CONSTANT -> OPPOSITES.containsKey(opcode);
                case CALL_DROPPED ->
                    instruction instanceof MethodInsnNode call && opcode != INVOKESPECIAL && call.desc.endsWith(")V");
            };
        }
    }

    static List<Mutant> allOf(byte[] classFile) {
        ClassNode type = parse(classFile);
        List<Mutant> mutants = new ArrayList<>();
        for (int method = 0; method < type.methods.size(); method++) {
            MethodNode code = type.methods.get(method);
            int line = 0;
            for (AbstractInsnNode instruction : code.instructions) {
                line = instruction instanceof LineNumberNode marker ? marker.line : line;
                for (Change change : Change.values()) {
                    if (change.fits(instruction) && !code.name.equals("<clinit>")) {
                        mutants.add(new Mutant(
                                type.name,
                                method,
                                code.instructions.indexOf(instruction),
                                change,
                                type.sourceFile + ":" + line));
                    }
                }
            }
        }
        return mutants;
    }

    byte[] applyTo(byte[] classFile) {
        ClassNode type = parse(classFile);
        InsnList code = type.methods.get(method).instructions;
        AbstractInsnNode original = code.get(instruction);
        code.insert(original, replacementOf(original));
        code.remove(original);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        type.accept(writer);
        return writer.toByteArray();
    }

    private InsnList replacementOf(AbstractInsnNode original) {
        InsnList code = new InsnList();
        if (original instanceof JumpInsnNode jump) {
            code.add(new InsnNode(jump.getOpcode() < IF_ICMPEQ ? POP : POP2));
            if (change == Change.ALWAYS_JUMPS) {
                code.add(new JumpInsnNode(GOTO, jump.label));
            }
        } else if (original instanceof MethodInsnNode call) {
            for (Type argument : Type.getArgumentTypes(call.desc)) {
                code.insert(new InsnNode(argument.getSize() == 1 ? POP : POP2));
            }
            if (call.getOpcode() != INVOKESTATIC) {
                code.add(new InsnNode(POP));
            }
        } else {
            code.add(new InsnNode(OPPOSITES.getOrDefault(original.getOpcode(), original.getOpcode())));
        }
        return code;
    }

    private static ClassNode parse(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
        return type;
    }
}
