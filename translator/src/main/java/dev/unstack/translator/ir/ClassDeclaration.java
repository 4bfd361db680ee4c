package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.ClassFile;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Declares a class whose methods are to be written in IR. Names are internal names such as {@code java/lang/String},
 * and access flags are those of {@link java.lang.reflect.Modifier}.
 */
public final class ClassDeclaration {
    private static final String OBJECT = "java/lang/Object";

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    /** Starts a public class that extends {@code Object}. */
    public ClassDeclaration(String name) {
        this(Opcodes.ACC_PUBLIC, name, OBJECT, List.of());
    }

    /** Starts a class or an interface. */
    public ClassDeclaration(int access, String name, String superName, List<String> interfaces) {
        int implied = (access & Opcodes.ACC_INTERFACE) != 0 ? Opcodes.ACC_ABSTRACT : Opcodes.ACC_SUPER;
        String parent = name.equals(OBJECT) ? null : superName;
        writer.visit(Opcodes.V17, access | implied, name, null, parent, interfaces.toArray(new String[0]));
    }

    /** {@return this declaration, with one more field} */
    public ClassDeclaration field(int access, String name, String descriptor) {
        return field(access, name, descriptor, null);
    }

    /** {@return this declaration, with one more field, which starts with a number or a string if it is static} */
    public ClassDeclaration field(int access, String name, String descriptor, @Nullable Literal value) {
        writer.visitField(access, name, descriptor, null, value == null ? null : value.boxed());
        return this;
    }

    /** {@return this declaration, with one more method} */
    public ClassDeclaration method(int access, String name, String descriptor) {
        MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
        if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
            // The class-file format demands some code here.
            method.visitInsn(Opcodes.ACONST_NULL);
            method.visitInsn(Opcodes.ATHROW);
            method.visitMaxs(0, 0);
        }
        return this;
    }

    /**
     * {@return the class} It is for a {@link Program}: its methods' own bytecode is only a placeholder that throws.
     */
    public ClassFile build() {
        return ClassFile.parse(writer.toByteArray());
    }
}
