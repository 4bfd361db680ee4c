package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the shell of a guest class: the same name, supertypes, fields, methods and annotations, with every body
 * replaced by a trampoline into the engine. A guest object is a real instance of its shell, which is why the JDK's
 * collections, threads and reflection work on it. No instruction of the original is kept.
 */
final class ShellWriter extends ClassVisitor {
    /** Starts the source file name of every shell, so that its frames can be told in a host stack trace. */
    static final String SOURCE_MARK = "<shell>";

    private static final String LOAD_CLASS = "(Ljava/lang/String;)Ljava/lang/Class;";

    private final ClassFile file;
    private final ShellCasts casts;

    private int methodIndex;

    private ShellWriter(ClassWriter out, ClassFile file, ShellCasts casts) {
        super(ASM9, out);
        this.file = file;
        this.casts = casts;
    }

    static byte[] write(ClassFile file, ShellCasts casts) {
        try {
            return write(file, casts, new ClassReader(file.bytes()), new ClassWriter(0));
        } catch (RuntimeException malformedAttribute) {
            return writeUnread(file, casts);
        }
    }

    private static byte[] writeUnread(ClassFile file, ShellCasts casts) {
        try {
            var disguise = new OpaqueAttributes(file.bytes());
            ClassReader in = disguise.reader();
            return disguise.revealIn(write(file, casts, in, new ClassWriter(in, 0)));
        } catch (RuntimeException e) {
            throw new ClassFormatError("Malformed attribute in class file " + file.name());
        }
    }

    private static byte[] write(ClassFile file, ShellCasts casts, ClassReader in, ClassWriter out) {
        in.accept(new ShellWriter(out, file, casts), ClassReader.SKIP_CODE);
        return out.toByteArray();
    }

    @Override
    public void visit(
            int version, int access, String name, @Nullable String signature, String superName, String[] interfaces) {
        // Trampolines need invokedynamic, and the newer version is stricter about flags.
        int flags = file.isInterface() ? (access | ACC_ABSTRACT) & ~ACC_SUPER : access;
        super.visit(file.majorVersion() < V1_8 ? V1_8 : version, flags, name, signature, superName, interfaces);
        super.visitSource(SOURCE_MARK + (file.sourceFile() == null ? "" : file.sourceFile()), null);
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {
        // Written above, whether or not the class names its source.
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodInfo method = file.methods().get(methodIndex++);
        int flags = method.isClassInitialiser() ? ACC_STATIC : access;
        if (method.isAbstract() && file.majorVersion() < V1_5) {
            flags &= ~(ACC_SYNCHRONIZED | ACC_STRICT);
        }
        MethodVisitor out = super.visitMethod(flags, name, descriptor, signature, exceptions);
        if (method.code() == null) {
            return out;
        }
        return new MethodVisitor(ASM9, out) {
            @Override
            public void visitEnd() {
                writeBody(out, method);
            }
        };
    }

    private void writeBody(MethodVisitor code, MethodInfo method) {
        if (method.isClassInitialiser()) {
            code.visitLdcInsn(Type.getObjectType(file.name()));
            Gate.emitInitialise(code);
            code.visitInsn(RETURN);
            code.visitMaxs(1, method.parameterSlots());
        } else if (method.isConstructor() && !ShellConstructor.isNeededFor(method)) {
            // Nobody can tell when that one runs, so it runs first, and the rest is an ordinary method.
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, file.superName(), MethodInfo.CONSTRUCTOR, "()V", false);
            writeTrampoline(code, method);
        } else if (method.isConstructor()) {
            new ShellConstructor(method).write(code, casts);
        } else {
            writeTrampoline(code, method);
        }
    }

    private void writeTrampoline(MethodVisitor code, MethodInfo method) {
        String descriptor = method.descriptor();
        boolean hasReceiver = !method.isStatic();
        if (hasReceiver && method.name().equals("loadClass") && descriptor.equals(LOAD_CLASS)) {
            answerUnseen(code);
        }
        if (hasReceiver) {
            code.visitVarInsn(ALOAD, 0);
        }
        int slots = Descriptors.loadParameters(code, descriptor, hasReceiver ? 1 : 0);
        String erased = Descriptors.erase(descriptor, hasReceiver);
        if (GuestMethod.overwritesArgument(method)) {
            DirectCalls.clearParameters(code, erased, 0);
            Gate.emitCall(code, HostEntries.DIRECT, DirectCalls.TARGET_SITE, method.index());
            DirectCalls.emitCall(code, erased);
        } else {
            Gate.emitCall(code, HostEntries.ENTER, erased, method.index());
        }
        Type result = Type.getReturnType(descriptor);
        // Looking at the result's class costs a read, and a method in the source can name only what it may reach.
        if ((method.access() & ACC_SYNTHETIC) != 0) {
            casts.emit(code, file, result);
        } else {
            casts.emitWithinReach(code, result);
        }
        code.visitInsn(result.getOpcode(IRETURN));
        code.visitMaxs(slots + 2, slots);
    }

    /**
     * An override of the method through which the JVM asks a loader must, like the JDK's, let {@link Introductions} by.
     */
    private static void answerUnseen(MethodVisitor code) {
        var seen = new Label();
        code.visitVarInsn(ALOAD, 1);
        Gate.emitAnswer(code);
        code.visitInsn(DUP);
        code.visitJumpInsn(IFNULL, seen);
        code.visitInsn(ARETURN);
        code.visitLabel(seen);
        code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/Class"});
        code.visitInsn(POP);
    }
}
