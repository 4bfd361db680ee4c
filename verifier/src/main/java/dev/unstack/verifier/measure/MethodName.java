package dev.unstack.verifier.measure;

import dev.unstack.translator.classfile.MethodInfo;

/** Names a method across processes. The owner is an internal name, such as {@code java/lang/String}. */
public record MethodName(String owner, String name, String descriptor) {
    public static MethodName of(MethodInfo method) {
        return new MethodName(method.owner().name(), method.name(), method.descriptor());
    }

    @Override
    public String toString() {
        return owner.replace('/', '.') + "." + name + descriptor;
    }
}
