package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Small operations on the code of a method. */
final class Bodies {
    /** More than any edit adds to the operand stack beyond what the method needed before. */
    private static final int STACK_HEADROOM = 4;

    private Bodies() {}

    /** The instructions proper, without labels and line numbers. */
    static List<AbstractInsnNode> instructions(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .filter(node -> node.getOpcode() >= 0)
                .toList();
    }

    /**
     * The types on the stack before each node, or null where it is unreachable.
     *
     * @throws IllegalArgumentException if the code is ill-formed
     */
    static @Nullable Frame<BasicValue>[] frames(String owner, MethodNode method) {
        try {
            return new Analyzer<>(new BasicInterpreter()).analyze(owner, method);
        } catch (AnalyzerException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static List<MethodInsnNode> callsOf(MethodId callee, MethodNode caller) {
        List<MethodInsnNode> calls = new ArrayList<>();
        for (AbstractInsnNode node : caller.instructions) {
            if (node instanceof MethodInsnNode call && callee.equals(new MethodId(call.owner, call.name, call.desc))) {
                calls.add(call);
            }
        }
        return calls;
    }

    static boolean isEmpty(MethodNode method) {
        return instructions(method).size() <= 2;
    }

    /** Leaves only a return of zero. A constructor may not return before it has called another, so it throws. */
    static void empty(MethodNode method) {
        method.instructions.clear();
        method.tryCatchBlocks.clear();
        dropLocalNames(method);
        if (method.name.equals("<init>")) {
            method.instructions.add(new InsnNode(Opcodes.ACONST_NULL));
            method.instructions.add(new InsnNode(Opcodes.ATHROW));
        } else {
            method.instructions.add(returnZero(method));
        }
    }

    static InsnList returnZero(MethodNode method) {
        Type result = Type.getReturnType(method.desc);
        InsnList code = new InsnList();
        if (result.getSort() != Type.VOID) {
            code.add(zero(result));
        }
        code.add(new InsnNode(result.getOpcode(Opcodes.IRETURN)));
        return code;
    }

    static AbstractInsnNode zero(Type type) {
        return new InsnNode(
                switch (type.getSort()) {
                    case Type.LONG -> Opcodes.LCONST_0;
                    case Type.FLOAT -> Opcodes.FCONST_0;
                    case Type.DOUBLE -> Opcodes.DCONST_0;
                    case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
                    default -> Opcodes.ICONST_0;
                });
    }

    static AbstractInsnNode pop(BasicValue value) {
        return new InsnNode(value.getSize() == 1 ? Opcodes.POP : Opcodes.POP2);
    }

    /** Removes what an edit has left without purpose: unreachable code, idle handlers, and jumps to the next line. */
    static void tidy(String owner, MethodNode method) {
        method.maxStack += STACK_HEADROOM;
        dropLocalNames(method);
        @Nullable Frame<BasicValue>[] frames = frames(owner, method);
        AbstractInsnNode[] nodes = method.instructions.toArray();
        for (int index = nodes.length - 1; index >= 0; index--) {
            AbstractInsnNode node = nodes[index];
            if ((node.getOpcode() >= 0 && frames[index] == null) || jumpsToNext(node) || isIdleLine(node)) {
                method.instructions.remove(node);
            }
        }
        if (method.tryCatchBlocks.removeIf(block -> reachesWithoutCode(block.start, block.end))) {
            tidy(owner, method);
        }
    }

    static void dropLocalNames(MethodNode method) {
        method.localVariables = null;
        method.visibleLocalVariableAnnotations = null;
        method.invisibleLocalVariableAnnotations = null;
    }

    private static boolean jumpsToNext(AbstractInsnNode node) {
        return node.getOpcode() == Opcodes.GOTO && reachesWithoutCode(node.getNext(), ((JumpInsnNode) node).label);
    }

    private static boolean reachesWithoutCode(AbstractInsnNode from, AbstractInsnNode to) {
        AbstractInsnNode node = from;
        while (node != null && !node.equals(to) && node.getOpcode() < 0) {
            node = node.getNext();
        }
        return to.equals(node);
    }

    private static boolean isIdleLine(AbstractInsnNode line) {
        if (!(line instanceof LineNumberNode)) {
            return false;
        }
        AbstractInsnNode node = line.getNext();
        while (node != null && node.getOpcode() < 0 && !(node instanceof LineNumberNode)) {
            node = node.getNext();
        }
        return node == null || node instanceof LineNumberNode;
    }
}
