package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Keeps our generated classes from a guest's loader. Shells name them, so the JVM asks {@code loadClass(String)} for
 * them. The JDK's method is hooked to answer at once, and the shell of a method that overrides it is made to as well.
 */
final class LoaderShell extends ClassVisitor {
    /** How the binary names of those classes begin. */
    static final String OUR_CLASSES = "java.lang.Unstack";

    private static final String NAME = "loadClass";
    private static final String DESCRIPTOR = "(Ljava/lang/String;)Ljava/lang/Class;";
    private static final String STRING = "java/lang/String";

    private LoaderShell(ClassWriter out) {
        super(ASM9, out);
    }

    static byte[] guard(ClassFile file, byte[] shell) {
        MethodInfo method = file.method(NAME, DESCRIPTOR);
        if (method == null || method.isStatic() || method.code() == null) {
            return shell;
        }
        var out = new ClassWriter(0);
        new ClassReader(shell).accept(new LoaderShell(out), 0);
        return out.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
        return name.equals(NAME) && descriptor.equals(DESCRIPTOR) ? new Guard(out) : out;
    }

    /** Starts with {@code if (valueOf(name).startsWith(OUR_CLASSES)) return Class.forName(name, false, null)}. */
    private static final class Guard extends MethodVisitor {
        Guard(MethodVisitor out) {
            super(ASM9, out);
        }

        @Override
        public void visitCode() {
            var guests = new Label();
            visitVarInsn(ALOAD, 1);
            visitMethodInsn(INVOKESTATIC, STRING, "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;", false);
            visitLdcInsn(OUR_CLASSES);
            visitMethodInsn(INVOKEVIRTUAL, STRING, "startsWith", "(Ljava/lang/String;)Z", false);
            visitJumpInsn(IFEQ, guests);
            visitVarInsn(ALOAD, 1);
            visitInsn(ICONST_0);
            visitInsn(ACONST_NULL);
            String forName = "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;";
            visitMethodInsn(INVOKESTATIC, "java/lang/Class", "forName", forName, false);
            visitInsn(ARETURN);
            visitLabel(guests);
            visitFrame(F_SAME, 0, null, 0, null);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(stack, 3), locals);
        }
    }
}
