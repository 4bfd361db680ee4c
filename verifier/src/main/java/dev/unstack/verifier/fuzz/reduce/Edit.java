package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.function.Consumer;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A change to one class. It is applied to a fresh copy, so it finds what it changes by name or by index. */
record Edit(String className, Consumer<ClassNode> change) {
    static Edit ofMethod(MethodId method, Consumer<MethodNode> change) {
        return new Edit(method.owner(), type -> change.accept(find(type, method)));
    }

    /** What must follow the edits of a method's code, unless they have done away with the method. */
    static Edit tidying(MethodId method) {
        return new Edit(
                method.owner(),
                type -> type.methods.stream()
                        .filter(each -> each.name.equals(method.name()) && each.desc.equals(method.descriptor()))
                        .forEach(node -> Bodies.tidy(method.owner(), node)));
    }

    static MethodNode find(ClassNode type, MethodId method) {
        return type.methods.stream()
                .filter(each -> each.name.equals(method.name()) && each.desc.equals(method.descriptor()))
                .findFirst()
                .orElseThrow();
    }
}
