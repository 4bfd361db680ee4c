package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Members;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A method or constructor that the host runs. What is cached here serves every VM, and any race on it is harmless. */
public final class HostMethod extends RuntimeMethod {
    private final HostClass owner;
    private final Executable reflected;
    private @Nullable String descriptor;
    private volatile @Nullable MethodHandle constructorHandle;

    HostMethod(HostClass owner, Executable reflected, int index) {
        super(
                reflected instanceof Method ? reflected.getName() : MethodInfo.CONSTRUCTOR,
                reflected.getModifiers(),
                index);
        this.owner = owner;
        this.reflected = reflected;
    }

    @Override
    public HostClass owner() {
        return owner;
    }

    @Override
    public String descriptor() {
        String known = descriptor;
        if (known == null) {
            var text = new StringBuilder("(");
            for (Class<?> parameter : reflected.getParameterTypes()) {
                text.append(parameter.descriptorString());
            }
            known = text.append(')').append(resultType().descriptorString()).toString();
            descriptor = known;
        }
        return known;
    }

    private Class<?> resultType() {
        return reflected instanceof Method method ? method.getReturnType() : void.class;
    }

    public MethodType type() {
        return MethodType.methodType(resultType(), reflected.getParameterTypes());
    }

    /** Whether any class, in any loader, may name this method and the types of its parameters. */
    public boolean isOpenToAll() {
        for (Class<?> parameter : reflected.getParameterTypes()) {
            if (!Access.isOpenToAll(parameter)) {
                return false;
            }
        }
        return isPublic() && Access.isOpenToAll(owner.type());
    }

    /** JVMS 2.9.3. */
    public boolean isSignaturePolymorphic() {
        return (owner.type() == MethodHandle.class || owner.type() == VarHandle.class)
                && Modifier.isNative(access())
                && reflected.isVarArgs();
    }

    public boolean isCallerSensitive() {
        return reflected instanceof Method method && !isSignaturePolymorphic() && Members.isCallerSensitive(method);
    }

    public boolean canBeInterrupted() {
        return declares(InterruptedException.class);
    }

    public boolean declares(Class<? extends Throwable> exception) {
        for (Class<?> thrown : reflected.getExceptionTypes()) {
            if (thrown == exception) {
                return true;
            }
        }
        return false;
    }

    /** Runs this constructor on an object that exists already. */
    public MethodHandle constructorHandle() {
        MethodHandle known = constructorHandle;
        if (known == null) {
            known = Handles.constructorAsMethod(owner.type(), type());
            constructorHandle = known;
        }
        return known;
    }
}
