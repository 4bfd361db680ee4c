package dev.unstack.verifier.bytecode;

import dev.unstack.translator.classfile.MethodInfo;

/**
 * A method by name, which stays the same from one run, or one version of a program, to the next.
 *
 * @param owner the internal name of the declaring class
 */
public record MethodId(String owner, String name, String descriptor) {
    public static MethodId of(MethodInfo method) {
        return new MethodId(method.owner().name(), method.name(), method.descriptor());
    }

    @Override
    public String toString() {
        return owner.replace('/', '.') + "." + name + descriptor;
    }
}
