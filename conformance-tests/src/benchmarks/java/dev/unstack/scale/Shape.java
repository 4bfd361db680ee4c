package dev.unstack.scale;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.ClassFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Kinds of large method, each a pattern that is repeated. All are {@code static int run(int x, int[] a)}. */
public enum Shape {
    /** {@code x = x * 31 + a[i]}, again and again. */
    STRAIGHT,
    /** {@code if (x < i) x += a[0]; else x = a.length}, again and again. */
    BRANCHES,
    /** One nest of {@code for} loops, each with a counter of its own. */
    LOOP_NEST,
    /** One switch in a loop, with code for each case. */
    SWITCH,
    /** {@code try { x = a[i] / x; } catch (ArithmeticException e) { x += i; }}, again and again. */
    HANDLERS,
    /** {@code if (x < i) total += i}, again and again, where {@code total} is a static field. */
    FIELDS,
    /** Locals that are all set first and all read last, with as many branches in between. */
    LIVE_LOCALS;

    private static final int X = 0;
    private static final int ARRAY = 1;
    private static final int FIRST_LOCAL = 2;

    /** No pattern takes more. */
    private static final int MOST_BYTES_PER_REPEAT = 30;

    /** A class named {@code Large} whose one method has about this much code. */
    public byte[] classWith(int codeBytes) {
        int repeats = codeBytes / MOST_BYTES_PER_REPEAT;
        // High slots and far jumps take wider instructions, so the size is approached from below.
        for (int round = 0; round < 8; round++) {
            int size = ClassFile.parse(repeated(repeats))
                    .methods()
                    .get(0)
                    .requireCode()
                    .length();
            repeats += (codeBytes - size) / MOST_BYTES_PER_REPEAT;
        }
        return repeated(repeats);
    }

    private byte[] repeated(int repeats) {
        ClassWriter writer = new ClassWriter(0);
        // This version needs no stack maps, which ASM is slow to compute for methods like these.
        writer.visit(V1_5, ACC_PUBLIC, "Large", null, "java/lang/Object", null);
        writer.visitField(ACC_STATIC, "total", "I", null, null);
        MethodVisitor out = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I[I)I", null, null);
        switch (this) {
            case STRAIGHT -> IntStream.range(0, repeats).forEach(i -> step(out, i));
            case BRANCHES -> IntStream.range(0, repeats).forEach(i -> branch(out, i));
            case LOOP_NEST -> loopNest(out, repeats);
            case SWITCH -> switchInLoop(out, repeats);
            case HANDLERS -> IntStream.range(0, repeats).forEach(i -> guardedDivision(out, i));
            case FIELDS -> IntStream.range(0, repeats).forEach(i -> addToField(out, i));
            case LIVE_LOCALS -> liveLocals(out, repeats);
        }
        out.visitVarInsn(ILOAD, X);
        out.visitInsn(IRETURN);
        out.visitMaxs(3, FIRST_LOCAL + (this == LOOP_NEST || this == LIVE_LOCALS ? repeats : 0));
        return writer.toByteArray();
    }

    private static void step(MethodVisitor out, int i) {
        out.visitVarInsn(ILOAD, X);
        out.visitIntInsn(SIPUSH, 31);
        out.visitInsn(IMUL);
        element(out, i);
        out.visitInsn(IADD);
        out.visitVarInsn(ISTORE, X);
    }

    private static void branch(MethodVisitor out, int i) {
        Label otherwise = new Label();
        Label end = new Label();
        out.visitVarInsn(ILOAD, X);
        out.visitIntInsn(SIPUSH, i);
        out.visitJumpInsn(IF_ICMPGE, otherwise);
        element(out, 0);
        combine(out, IADD);
        out.visitJumpInsn(GOTO, end);
        out.visitLabel(otherwise);
        out.visitVarInsn(ALOAD, ARRAY);
        out.visitInsn(ARRAYLENGTH);
        out.visitVarInsn(ISTORE, X);
        out.visitLabel(end);
    }

    private static void loopNest(MethodVisitor out, int depth) {
        Label[] tests = labels(depth);
        Label[] exits = labels(depth);
        for (int i = 0; i < depth; i++) {
            out.visitInsn(ICONST_0);
            out.visitVarInsn(ISTORE, FIRST_LOCAL + i);
            out.visitLabel(tests[i]);
            out.visitVarInsn(ILOAD, FIRST_LOCAL + i);
            out.visitVarInsn(ILOAD, X);
            out.visitJumpInsn(IF_ICMPGE, exits[i]);
        }
        step(out, 0);
        for (int i = depth - 1; i >= 0; i--) {
            out.visitIincInsn(FIRST_LOCAL + i, 1);
            out.visitJumpInsn(GOTO, tests[i]);
            out.visitLabel(exits[i]);
        }
    }

    private static void switchInLoop(MethodVisitor out, int count) {
        Label top = new Label();
        Label end = new Label();
        Label[] cases = labels(count);
        out.visitLabel(top);
        out.visitVarInsn(ILOAD, X);
        out.visitTableSwitchInsn(0, count - 1, end, cases);
        for (int i = 0; i < count; i++) {
            out.visitLabel(cases[i]);
            element(out, i);
            out.visitVarInsn(ISTORE, X);
            out.visitJumpInsn(GOTO, top);
        }
        out.visitLabel(end);
    }

    private static void guardedDivision(MethodVisitor out, int i) {
        Label start = new Label();
        Label handler = new Label();
        Label end = new Label();
        out.visitTryCatchBlock(start, handler, handler, "java/lang/ArithmeticException");
        out.visitLabel(start);
        element(out, i);
        combine(out, IDIV);
        out.visitJumpInsn(GOTO, end);
        out.visitLabel(handler);
        out.visitInsn(POP);
        out.visitIntInsn(SIPUSH, i);
        combine(out, IADD);
        out.visitLabel(end);
    }

    private static void addToField(MethodVisitor out, int i) {
        Label end = new Label();
        out.visitVarInsn(ILOAD, X);
        out.visitIntInsn(SIPUSH, i);
        out.visitJumpInsn(IF_ICMPGE, end);
        out.visitFieldInsn(GETSTATIC, "Large", "total", "I");
        out.visitIntInsn(SIPUSH, i);
        out.visitInsn(IADD);
        out.visitFieldInsn(PUTSTATIC, "Large", "total", "I");
        out.visitLabel(end);
    }

    private static void liveLocals(MethodVisitor out, int count) {
        for (int i = 0; i < count; i++) {
            element(out, i);
            out.visitVarInsn(ISTORE, FIRST_LOCAL + i);
        }
        for (int i = 0; i < count; i++) {
            Label end = new Label();
            out.visitVarInsn(ILOAD, X);
            out.visitJumpInsn(IFLT, end);
            element(out, i);
            out.visitVarInsn(ISTORE, X);
            out.visitLabel(end);
        }
        for (int i = 0; i < count; i++) {
            out.visitVarInsn(ILOAD, FIRST_LOCAL + i);
            combine(out, IADD);
        }
    }

    private static void element(MethodVisitor out, int index) {
        out.visitVarInsn(ALOAD, ARRAY);
        out.visitIntInsn(SIPUSH, index);
        out.visitInsn(IALOAD);
    }

    /** Sets {@code x} to the top of the stack combined with {@code x}. */
    private static void combine(MethodVisitor out, int operation) {
        out.visitVarInsn(ILOAD, X);
        out.visitInsn(operation);
        out.visitVarInsn(ISTORE, X);
    }

    private static Label[] labels(int count) {
        return Stream.generate(Label::new).limit(count).toArray(Label[]::new);
    }
}
