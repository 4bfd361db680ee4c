package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.TRUSTED;
import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.read;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;
import static dev.unstack.regvm.unsafe.Internals.virtual;
import static dev.unstack.regvm.unsafe.Internals.write;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Makes and calls method handles, with none of the checks that the JDK would make. */
public final class Handles {
    private Handles() {}

    /** The method of this name, which must not be overloaded. */
    public static MethodHandle find(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                try {
                    return TRUSTED.unreflect(method);
                } catch (IllegalAccessException e) {
                    throw new LinkageError(method.toString(), e);
                }
            }
        }
        throw new NoSuchMethodError(owner.getName() + "." + name);
    }

    /** As {@code invokeWithArguments}, which would show in stack traces. */
    public static @Nullable Object call(MethodHandle handle, @Nullable Object[] arguments) throws Throwable {
        return handle.asFixedArity()
                .asSpreader(Object[].class, arguments.length)
                .invoke(arguments);
    }

    /** A lookup that passes every access check. The runtime makes its own checks before it uses this. */
    public static Lookup trustedLookup() {
        return TRUSTED;
    }

    /** What {@link MethodHandles#lookup} returns to code of this class. */
    public static Lookup lookupOf(Class<?> type) {
        Lookup lookup = MethodHandles.lookup();
        write(Lookup.class, "lookupClass", lookup, type);
        return lookup;
    }

    /** A handle with other reference types than it has, and no casts. Its callers must be known to fit both. */
    public static MethodHandle retype(MethodHandle handle, MethodType type) {
        try {
            return (MethodHandle) Views.VIEW_AS_TYPE.invokeExact(handle, type, false);
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** A handle that runs a constructor on an object that exists already, as {@code invokespecial} does. */
    public static MethodHandle constructorAsMethod(Class<?> owner, MethodType type) {
        int isMethod = 0x10000;
        int isConstructor = 0x20000;
        try {
            MethodHandle allocating = TRUSTED.findConstructor(owner, type).asFixedArity();
            Class<?> memberName = Class.forName("java.lang.invoke.MemberName");
            Class<?> directHandle = Class.forName("java.lang.invoke.DirectMethodHandle");
            Object member = TRUSTED.findVirtual(memberName, "clone", MethodType.methodType(memberName))
                    .invoke(read(allocating.getClass(), "initMethod", allocating));
            long flags = Members.MemberNames.FLAGS;
            UNSAFE.putInt(member, flags, (UNSAFE.getInt(member, flags) & ~isConstructor) | isMethod);
            MethodType make = MethodType.methodType(directHandle, byte.class, Class.class, memberName, Class.class);
            return (MethodHandle) TRUSTED.findStatic(directHandle, "make", make)
                    .invoke((byte) MethodHandleInfo.REF_invokeSpecial, owner, member, owner);
        } catch (VirtualMachineError e) {
            throw e;
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    /** Only the JIT needs it. */
    private static final class Views {
        static final MethodHandle VIEW_AS_TYPE =
                virtual(MethodHandle.class, "viewAsType", MethodHandle.class, MethodType.class, boolean.class);

        private Views() {}
    }
}
