package dev.unstack.translator.classfile;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A method as its class declares it. */
public final class MethodInfo extends MemberInfo {
    /** The name of every constructor. */
    public static final String CONSTRUCTOR = "<init>";
    /** The name of a class initialiser. */
    public static final String CLASS_INITIALISER = "<clinit>";

    // Filled without a lock: Bytecode is immutable, so a race only decodes it twice.
    private @Nullable Bytecode code;

    MethodInfo(ClassFile owner, int index, int offset) {
        super(owner, index, offset);
    }

    /** {@return whether this method is a constructor} */
    public boolean isConstructor() {
        return name().equals(CONSTRUCTOR);
    }

    /** {@return whether this method is its class's initialiser} */
    public boolean isClassInitialiser() {
        return name().equals(CLASS_INITIALISER);
    }

    /** The flags of a class initialiser are ignored (JVMS 4.6): old ones need not say static. */
    @Override
    public boolean isStatic() {
        return super.isStatic() || isClassInitialiser();
    }

    /** {@return whether this method is abstract} */
    public boolean isAbstract() {
        return has(Opcodes.ACC_ABSTRACT) && !isClassInitialiser();
    }

    /** {@return whether this method is native} */
    public boolean isNative() {
        return has(Opcodes.ACC_NATIVE) && !isClassInitialiser();
    }

    /** {@return whether this method is synchronized} */
    public boolean isSynchronized() {
        return has(Opcodes.ACC_SYNCHRONIZED) && !isClassInitialiser();
    }

    /** {@return whether this method takes a variable number of arguments} */
    public boolean isVarargs() {
        return has(Opcodes.ACC_VARARGS);
    }

    /** The number of local slots that the arguments fill, the receiver included. */
    public int parameterSlots() {
        return Type.getArgumentsAndReturnSizes(descriptor()) / 4 - (isStatic() ? 1 : 0);
    }

    /** The body, or null for an abstract or native method. */
    public @Nullable Bytecode code() {
        Bytecode known = code;
        if (known == null) {
            int attribute = attributes().find("Code");
            if (attribute != Attributes.ABSENT) {
                known = new Bytecode(owner().reader(), owner().pool(), attribute);
                code = known;
            }
        }
        return known;
    }

    /** The body of a method that is known to have one. */
    public Bytecode requireCode() {
        Bytecode body = code();
        if (body == null) {
            throw new IllegalStateException(this + " has no code");
        }
        return body;
    }

    /** {@return the IR text that this method was assembled from, or null if it was not} See {@link WrittenIr}. */
    public @Nullable String writtenIr() {
        List<String> bodies = owner().writtenIr();
        return index() < bodies.size() ? bodies.get(index()) : null;
    }

    @Override
    public String toString() {
        return owner().name() + "." + name() + descriptor();
    }
}
