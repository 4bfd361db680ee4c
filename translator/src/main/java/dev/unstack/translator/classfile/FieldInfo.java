package dev.unstack.translator.classfile;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A field as its class declares it. */
public final class FieldInfo extends MemberInfo {
    FieldInfo(ClassFile owner, int index, int offset) {
        super(owner, index, offset);
    }

    /** {@return whether this field is volatile} */
    public boolean isVolatile() {
        return has(Opcodes.ACC_VOLATILE);
    }

    /** The initial value of a static field. On an instance field it is ignored (JVMS 4.7.2). */
    public @Nullable Constant constantValue() {
        int attribute = isStatic() ? attributes().find("ConstantValue") : Attributes.ABSENT;
        return attribute == Attributes.ABSENT
                ? null
                : owner().pool().constant(owner().reader().readUnsignedShort(attribute));
    }

    @Override
    public String toString() {
        return owner().name() + "." + name() + ":" + descriptor();
    }
}
