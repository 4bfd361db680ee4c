package dev.unstack.regvm.host;

import dev.unstack.regvm.jdk.JdkCode;
import dev.unstack.regvm.link.Access;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Keeps a method of the JDK on the engine when {@code Method.invoke} calls it, in a VM that executes the JDK. A call
 * that is sure to be allowed goes by reflection to {@link #enter} instead, so the host still wraps what it throws, and
 * supplies the frames of reflection. Any other call is left to the host, which refuses it as it should.
 */
final class ReflectedJdkCalls {
    /**
     * The way to one method.
     *
     * @param entry a copy of {@link #enter} for it alone, since a JDK may change an accessor that is used often
     * @param interpreting takes the receiver and an array of the arguments
     */
    private record Route(Method entry, MethodHandle interpreting) {}

    private final JdkCode jdk;
    private final Map<String, Route> routes = new ConcurrentHashMap<>();

    ReflectedJdkCalls(JdkCode jdk) {
        this.jdk = jdk;
    }

    /** A handle for {@code Method.invoke}, given the host's own. */
    MethodHandle around(MethodHandle original) {
        return MethodHandles.guardWithTest(
                Handles.find(ReflectedJdkCalls.class, "takes").bindTo(this),
                Handles.find(ReflectedJdkCalls.class, "invoke").bindTo(this),
                original.asFixedArity());
    }

    boolean takes(@Nullable Method method, @Nullable Object receiver, @Nullable Object @Nullable [] arguments) {
        return method != null
                && Namespace.guestOf(method.getDeclaringClass()) == null
                && (Members.isUnchecked(method)
                        || (Modifier.isPublic(method.getModifiers()) && Access.isOpenToAll(method.getDeclaringClass())))
                && (Modifier.isStatic(method.getModifiers())
                        || method.getDeclaringClass().isInstance(receiver))
                && fit(method.getParameterTypes(), arguments == null ? new Object[0] : arguments)
                && targetOf(method, receiver) != null;
    }

    private static boolean fit(Class<?>[] parameters, @Nullable Object[] arguments) {
        boolean allFit = parameters.length == arguments.length;
        for (int i = 0; allFit && i < arguments.length; i++) {
            allFit = arguments[i] == null
                    ? !parameters[i].isPrimitive()
                    : MethodType.methodType(parameters[i]).wrap().returnType().isInstance(arguments[i]);
        }
        return allFit;
    }

    private @Nullable GuestMethod targetOf(Method method, @Nullable Object receiver) {
        RuntimeMethod named = RuntimeClass.of(method.getDeclaringClass())
                .declaredMethod(method.getName(), Type.getMethodDescriptor(method));
        GuestMethod target;
        if (named == null || named.isStatic() || named.isPrivate()) {
            target = jdk.executed(named);
        } else {
            Class<?> type = Objects.requireNonNull(receiver).getClass();
            GuestClass guest = Namespace.guestOf(type);
            target = guest == null
                    ? jdk.select(named, type)
                    : jdk.executed(guest.tables().select(named));
        }
        boolean isReady = target != null
                && target.owner() instanceof JdkClass
                && target.owner().isInitialised();
        return isReady ? target : null;
    }

    @Nullable
    Object invoke(Method method, @Nullable Object receiver, @Nullable Object @Nullable [] arguments)
            throws ReflectiveOperationException {
        GuestMethod target = Objects.requireNonNull(targetOf(method, receiver));
        Route route = routes.computeIfAbsent(target.toString(), name -> routeTo(target, method));
        return route.entry.invoke(null, route.interpreting, receiver, arguments);
    }

    private static Route routeTo(GuestMethod target, Method method) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .erase();
        MethodHandle handle = HostEntries.interpreting(target);
        if (target.isStatic()) {
            handle = MethodHandles.dropArguments(handle, 0, Object.class);
        }
        handle = MethodHandles.explicitCastArguments(handle, type.insertParameterTypes(0, Object.class));
        try {
            Method entry = ReflectedJdkCalls.class.getDeclaredMethod(
                    "enter", MethodHandle.class, Object.class, Object[].class);
            return new Route(
                    Members.unchecked(Members.unshared(entry)),
                    handle.asType(handle.type().generic()).asSpreader(Object[].class, type.parameterCount()));
        } catch (NoSuchMethodException e) {
            throw new LinkageError("ReflectedJdkCalls.enter", e);
        }
    }

    static @Nullable Object enter(
            MethodHandle interpreting, @Nullable Object receiver, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        return (Object) interpreting.invokeExact(receiver, arguments);
    }
}
