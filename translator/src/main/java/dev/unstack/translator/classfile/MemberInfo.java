package dev.unstack.translator.classfile;

import org.objectweb.asm.Opcodes;

/** What fields and methods have in common (JVMS 4.5, 4.6). Members are compared by identity. */
public abstract sealed class MemberInfo permits FieldInfo, MethodInfo {
    private final ClassFile owner;
    private final int index;
    private final int access;
    private final String name;
    private final String descriptor;
    private final Attributes attributes;

    MemberInfo(ClassFile owner, int index, int offset) {
        this.owner = owner;
        this.index = index;
        this.access = owner.reader().readUnsignedShort(offset);
        this.name = owner.pool().utf8At(offset + 2);
        this.descriptor = owner.pool().utf8At(offset + 4);
        this.attributes = new Attributes(owner.reader(), owner.pool(), offset + 6);
    }

    /** {@return the class that declares this member} */
    public final ClassFile owner() {
        return owner;
    }

    /** The position among the owner's fields, or among its methods. */
    public final int index() {
        return index;
    }

    /** {@return the simple name} */
    public final String name() {
        return name;
    }

    /** {@return the descriptor (JVMS 4.3)} */
    public final String descriptor() {
        return descriptor;
    }

    /** {@return the access flags} */
    public final int access() {
        return access;
    }

    /** {@return whether this member is public} */
    public final boolean isPublic() {
        return has(Opcodes.ACC_PUBLIC);
    }

    /** {@return whether this member is protected} */
    public final boolean isProtected() {
        return has(Opcodes.ACC_PROTECTED);
    }

    /** {@return whether this member is private} */
    public final boolean isPrivate() {
        return has(Opcodes.ACC_PRIVATE);
    }

    /** {@return whether this member is final} */
    public final boolean isFinal() {
        return has(Opcodes.ACC_FINAL);
    }

    /** {@return whether this member is static} */
    public boolean isStatic() {
        return has(Opcodes.ACC_STATIC);
    }

    final boolean has(int flag) {
        return (access & flag) != 0;
    }

    final Attributes attributes() {
        return attributes;
    }
}
