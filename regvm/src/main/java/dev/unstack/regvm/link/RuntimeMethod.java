package dev.unstack.regvm.link;

import dev.unstack.translator.classfile.MethodInfo;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A method of a loaded class. */
public abstract sealed class RuntimeMethod extends RuntimeMember permits GuestMethod, HostMethod {
    /** Where a call of a method goes. What that is, only execution knows. */
    public interface Entry {}

    static final int NO_SLOT = -1;

    /** Null until it is first needed. */
    public volatile @Nullable Entry entry;

    /** Its place in the vtable of its class and of all subclasses. */
    int slot = NO_SLOT;

    /** Its place among the methods of its class, which for an interface is its place in an interface table. */
    final int index;

    private @Nullable String signature;

    RuntimeMethod(String name, int access, int index) {
        super(name, access);
        this.index = index;
    }

    public final boolean isConstructor() {
        return name().equals(MethodInfo.CONSTRUCTOR);
    }

    public final boolean isAbstract() {
        return Modifier.isAbstract(access());
    }

    /** Whether the receiver's class has a say in what a call of this method runs. */
    final boolean takesPartInSelection() {
        return !isStatic() && !isPrivate() && !name().startsWith("<");
    }

    /** The vtable slot, or a negative number if it has none. */
    public final int slot() {
        return slot;
    }

    /** The name and the descriptor. */
    public final String signature() {
        String known = signature;
        if (known == null) {
            known = name().concat(descriptor());
            signature = known;
        }
        return known;
    }

    @Override
    public final String toString() {
        return owner() + "." + signature();
    }
}
