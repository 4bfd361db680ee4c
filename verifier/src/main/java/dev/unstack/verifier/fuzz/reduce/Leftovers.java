package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * Takes out of a class's attributes what they say of classes and members that are gone. Other tools stumble on that.
 */
final class Leftovers {
    private Leftovers() {}

    static ClassFiles removeFrom(ClassFiles program, Set<String> goneClasses) {
        Map<String, byte[]> cleaned = new HashMap<>();
        for (String name : program.names()) {
            ClassNode type = new ClassNode();
            new ClassReader(program.get(name)).accept(type, 0);
            if (clean(type, program, goneClasses)) {
                ClassWriter writer = new ClassWriter(0);
                type.accept(writer);
                cleaned.put(name, writer.toByteArray());
            }
        }
        return program.with(cleaned);
    }

    private static boolean clean(ClassNode type, ClassFiles program, Set<String> gone) {
        boolean isChanged = type.innerClasses.removeIf(
                inner -> gone.contains(inner.name) || (inner.outerName != null && gone.contains(inner.outerName)));
        if (type.nestMembers != null && type.nestMembers.removeAll(gone)) {
            type.nestMembers = type.nestMembers.isEmpty() ? null : type.nestMembers;
            isChanged = true;
        }
        if (type.permittedSubclasses != null && type.permittedSubclasses.removeAll(gone)) {
            isChanged = true;
        }
        if (type.recordComponents != null) {
            isChanged |= type.recordComponents.removeIf(
                    component -> type.fields.stream().noneMatch(field -> field.name.equals(component.name)));
        }
        byte[] outer = type.outerMethod == null ? null : program.read(type.outerClass);
        if (outer != null && ClassFile.parse(outer).method(type.outerMethod, type.outerMethodDesc) == null) {
            type.outerMethod = null;
            type.outerMethodDesc = null;
            isChanged = true;
        }
        return isChanged;
    }
}
