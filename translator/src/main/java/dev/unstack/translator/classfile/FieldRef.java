package dev.unstack.translator.classfile;

/** A symbolic reference to a field. The field may be declared in a supertype of {@code owner}. */
public record FieldRef(String owner, String name, String descriptor) {
    // Written out, because the generated methods cost tens of milliseconds on first use.
    @Override
    public boolean equals(Object other) {
        return other instanceof FieldRef that
                && name.equals(that.name)
                && owner.equals(that.owner)
                && descriptor.equals(that.descriptor);
    }

    @Override
    public int hashCode() {
        return (owner.hashCode() * 31 + name.hashCode()) * 31 + descriptor.hashCode();
    }

    @Override
    public String toString() {
        return owner + "." + name + ":" + descriptor;
    }
}
