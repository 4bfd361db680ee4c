package dev.unstack.regvm.host;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;

/** Finds handles to our own methods. */
public final class Handles {
    private Handles() {}

    /** The method of this name, which must not be overloaded. */
    public static MethodHandle find(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                try {
                    return Privileged.trustedLookup().unreflect(method);
                } catch (IllegalAccessException e) {
                    throw new LinkageError(method.toString(), e);
                }
            }
        }
        throw new NoSuchMethodError(owner.getName() + "." + name);
    }
}
