package dev.unstack.verifier.tool;

import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** A program that is to go through a tool. Its main class has a binary name, such as {@code p.Main}. */
public record Subject(ClassFiles classes, String mainClass) {
    /** A program that does nothing. A tool that fails on this is not at fault, but wrongly called. */
    public static Subject trivial(String mainClass) {
        String name = mainClass.replace('.', '/');
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC | Opcodes.ACC_SUPER, name, null, "java/lang/Object", null);
        MethodVisitor main = writer.visitMethod(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
        main.visitInsn(Opcodes.RETURN);
        main.visitMaxs(0, 0);
        return new Subject(new ClassFiles(Map.of(name, writer.toByteArray())), mainClass);
    }

    /** The same program in another package. One that has several packages keeps them, under that one. */
    Subject movedTo(String packageName) {
        boolean hasOnePackage =
                classes.names().stream().map(Subject::folderOf).distinct().count() == 1;
        Remapper names = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                return classes.read(name) == null
                        ? name
                        : packageName + "/"
                                + name.substring(hasOnePackage ? folderOf(name).length() : 0);
            }
        };
        Map<String, byte[]> moved = new HashMap<>();
        for (String name : classes.names()) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(classes.get(name)).accept(new ClassRemapper(writer, names), 0);
            moved.put(names.map(name), writer.toByteArray());
        }
        return new Subject(
                new ClassFiles(moved), names.map(mainClass.replace('.', '/')).replace('/', '.'));
    }

    private static String folderOf(String className) {
        return className.substring(0, className.lastIndexOf('/') + 1);
    }
}
