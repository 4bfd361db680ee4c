package dev.unstack.translator.testing;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Writes classes named {@code Sample} exactly as told: nothing is computed, so nothing is put right. */
public final class RawClasses {
    private RawClasses() {}

    public static byte[] type(int version, Consumer<ClassWriter> members) {
        return type(version, ACC_PUBLIC | ACC_SUPER, members);
    }

    public static byte[] type(int version, int access, Consumer<ClassWriter> members) {
        var writer = new ClassWriter(0);
        writer.visit(version, access, "Sample", null, "java/lang/Object", null);
        members.accept(writer);
        return writer.toByteArray();
    }

    /** A class with one method, of four stack slots and four locals. A constructor is the only one not static. */
    public static byte[] method(int version, String name, String descriptor, Consumer<MethodVisitor> body) {
        return type(version, writer -> {
            MethodVisitor code =
                    writer.visitMethod(name.equals("<init>") ? 0 : ACC_STATIC, name, descriptor, null, null);
            body.accept(code);
            code.visitMaxs(4, 4);
        });
    }

    public static void emit(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) {
            code.visitInsn(opcode);
        }
    }
}
