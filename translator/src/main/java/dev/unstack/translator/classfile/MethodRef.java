package dev.unstack.translator.classfile;

/**
 * A symbolic reference to a method. The method may be declared in a supertype of {@code owner},
 * which is an array descriptor for a call such as {@code array.clone()}.
 */
public record MethodRef(String owner, String name, String descriptor, boolean isInterface) {
    /** {@return whether this names a constructor} */
    public boolean isConstructor() {
        return name.equals(MethodInfo.CONSTRUCTOR);
    }

    // Written out, because the generated methods cost tens of milliseconds on first use.
    @Override
    public boolean equals(Object other) {
        return other instanceof MethodRef that
                && name.equals(that.name)
                && owner.equals(that.owner)
                && descriptor.equals(that.descriptor)
                && isInterface == that.isInterface;
    }

    @Override
    public int hashCode() {
        return (owner.hashCode() * 31 + name.hashCode()) * 31 + descriptor.hashCode();
    }

    @Override
    public String toString() {
        return owner + "." + name + descriptor;
    }
}
