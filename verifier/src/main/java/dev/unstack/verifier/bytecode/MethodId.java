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

    // A record's own two are linked at their first call, which takes longer than measuring a short run.

    @Override
    public boolean equals(Object other) {
        return other instanceof MethodId that
                && owner.equals(that.owner)
                && name.equals(that.name)
                && descriptor.equals(that.descriptor);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * owner.hashCode() + name.hashCode()) + descriptor.hashCode();
    }

    @Override
    public String toString() {
        return owner.replace('/', '.') + "." + name + descriptor;
    }
}
