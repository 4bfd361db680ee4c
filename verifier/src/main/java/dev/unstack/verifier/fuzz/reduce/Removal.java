package dev.unstack.verifier.fuzz.reduce;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The removal of a member that no code names, or of a class's interface.
 *
 * @param isPlain whether only reflection could miss it; the JVM itself calls initialisers and overriding methods
 */
record Removal(String name, boolean isPlain, Edit edit) {
    static List<Removal> allIn(Draft program, String mainClass) {
        Uses uses = Uses.in(program.classes());
        List<Removal> removals = new ArrayList<>();
        for (String name : program.classes().names()) {
            ClassNode type = program.parsed(name);
            for (MethodNode method : type.methods) {
                boolean isMain = name.equals(mainClass) && method.name.equals("main");
                if (!isMain && !uses.needs(type, method)) {
                    removals.add(of(name, method));
                }
            }
            for (FieldNode field : type.fields) {
                if (!uses.names(field.name, field.desc)) {
                    removals.add(new Removal(
                            name + "." + field.name,
                            true,
                            new Edit(
                                    name,
                                    node -> node.fields.removeIf(
                                            each -> each.name.equals(field.name) && each.desc.equals(field.desc)))));
                }
            }
            for (String parent : type.interfaces) {
                removals.add(new Removal(
                        name + " " + parent, false, new Edit(name, node -> node.interfaces.remove(parent))));
            }
        }
        return removals;
    }

    static Removal of(String owner, MethodNode method) {
        boolean isPlain = method.name.equals("<init>")
                || ((method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) != 0
                        && !method.name.equals("<clinit>"));
        return new Removal(
                owner + "." + method.name + method.desc,
                isPlain,
                new Edit(
                        owner,
                        node -> node.methods.removeIf(
                                each -> each.name.equals(method.name) && each.desc.equals(method.desc))));
    }
}
