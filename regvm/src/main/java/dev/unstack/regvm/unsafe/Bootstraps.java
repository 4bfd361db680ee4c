package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.TRUSTED;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** The JDK's side of linking constants and call sites. A program without lambdas or concatenation never needs it. */
public final class Bootstraps {
    private static final MethodHandle HANDLE_CONSTANT = find(
            "MethodHandleNatives",
            "linkMethodHandleConstant",
            MethodHandle.class,
            Class.class,
            int.class,
            Class.class,
            String.class,
            Object.class);
    private static final MethodHandle CALL_SITE = find(
            "CallSite",
            "makeSite",
            CallSite.class,
            MethodHandle.class,
            String.class,
            MethodType.class,
            Object.class,
            Class.class);
    private static final MethodHandle CONSTANT = find(
            "ConstantBootstraps",
            "makeConstant",
            Object.class,
            MethodHandle.class,
            String.class,
            Class.class,
            Object.class,
            Class.class);

    private Bootstraps() {}

    /** Resolves a method handle constant through the very method that HotSpot calls, and so with its errors. */
    public static MethodHandle methodHandleConstant(
            Class<?> caller, int kind, Class<?> owner, String name, Object type) {
        try {
            return (MethodHandle) HANDLE_CONSTANT.invokeExact(caller, kind, owner, name, type);
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** Runs the bootstrap method of a call site, as HotSpot does. */
    public static CallSite callSite(
            MethodHandle bootstrap, String name, MethodType type, @Nullable Object[] arguments, Class<?> caller) {
        try {
            return (CallSite) CALL_SITE.invokeExact(bootstrap, name, type, packed(arguments), caller);
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** Runs the bootstrap method of a dynamic constant, as HotSpot does. */
    public static @Nullable Object dynamicConstant(
            MethodHandle bootstrap, String name, Class<?> type, @Nullable Object[] arguments, Class<?> caller) {
        try {
            return (Object) CONSTANT.invokeExact(bootstrap, name, type, packed(arguments), caller);
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    private static @Nullable Object packed(@Nullable Object[] arguments) {
        Object only = arguments.length == 1 ? arguments[0] : null;
        return arguments.length == 0 ? null : only != null && !only.getClass().isArray() ? only : arguments;
    }

    private static MethodHandle find(String owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            Class<?> type = Class.forName("java.lang.invoke." + owner);
            return TRUSTED.findStatic(type, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw unsupportedJdk(e);
        }
    }
}
