package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Members;
import dev.unstack.regvm.unsafe.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The {@link Substitutions substitutes} that give reflection the effects and rights that it has on {@code java}. */
final class ReflectiveCalls {
    /** The methods of {@code Class} for which HotSpot links the class. */
    private static final Set<String> LINKING = Set.of(
            "getFields",
            "getField",
            "getDeclaredFields",
            "getDeclaredField",
            "getMethods",
            "getMethod",
            "getDeclaredMethods",
            "getDeclaredMethod",
            "getConstructors",
            "getConstructor",
            "getDeclaredConstructors",
            "getDeclaredConstructor",
            "newInstance");

    private ReflectiveCalls() {}

    /** The substitute for a method of {@code Class} or {@code Field}, or null if it needs none. */
    static @Nullable MethodHandle of(HostCall call, HostMethod method) {
        Class<?> owner = method.owner().type();
        if (owner == Class.class && LINKING.contains(method.name())) {
            return MethodHandles.filterArguments(call.original(), 0, Handles.find(ReflectiveCalls.class, "linked"));
        }
        boolean isAccess = owner == Field.class && method.declares(IllegalAccessException.class);
        return isAccess ? fieldAccess(call, method.name().startsWith("set")) : null;
    }

    static Class<?> linked(Class<?> type) {
        GuestClass guest = Namespace.guestOf(type);
        if (guest != null) {
            guest.link();
        }
        return type;
    }

    private static MethodHandle fieldAccess(HostCall call, boolean writes) {
        MethodHandle permitted = MethodHandles.insertArguments(
                Handles.find(ReflectiveCalls.class, "permittedField"), 0, call.caller(), writes);
        return MethodHandles.foldArguments(MethodHandles.dropArguments(call.original(), 1, Field.class), permitted);
    }

    static Field permittedField(GuestClass caller, boolean writes, Field field, @Nullable Object target)
            throws NoSuchFieldException {
        boolean needsHelp = isInherited(caller, field, target) && !(writes && Modifier.isFinal(field.getModifiers()));
        return needsHelp ? Members.unchecked(field.getDeclaringClass().getDeclaredField(field.getName())) : field;
    }

    /** The nestmate that calls on a guest's behalf has all its rights but those of a subclass. */
    private static <M extends AccessibleObject & Member> boolean isInherited(
            GuestClass caller, M member, @Nullable Object target) {
        return Modifier.isProtected(member.getModifiers())
                && !Members.isUnchecked(member)
                && Members.mayAccess(caller.type(), member, target);
    }

    /** For {@code Method.invoke}. */
    static MethodHandle invocation(HostCall call) {
        return MethodHandles.insertArguments(
                Handles.find(ReflectiveCalls.class, "invoke"), 0, call.caller(), call.original());
    }

    static @Nullable Object invoke(
            GuestClass caller,
            MethodHandle original,
            Method method,
            @Nullable Object target,
            @Nullable Object @Nullable [] arguments)
            throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        MethodHandle substitute = Substitutions.mayAffect(owner) ? substituteFor(caller, method, target) : null;
        if (substitute != null && fit(method, arguments)) {
            try {
                return Handles.call(substitute, arguments == null ? new Object[0] : arguments);
            } catch (Throwable e) {
                VirtualMachine.of(caller).traces().adopt(e);
                throw new InvocationTargetException(e);
            }
        }
        Method permitted = isInherited(caller, method, target)
                ? Members.unchecked(owner.getDeclaredMethod(method.getName(), method.getParameterTypes()))
                : method;
        return (Object) original.invokeExact(permitted, target, arguments);
    }

    /** What a direct call of the method would run, bound to the target; null if that is the method itself. */
    private static @Nullable MethodHandle substituteFor(GuestClass caller, Method method, @Nullable Object target) {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        if (!(isStatic || method.getDeclaringClass().isInstance(target))
                || !(Members.isUnchecked(method) || Members.mayAccess(caller.type(), method, target))) {
            return null;
        }
        MethodHandle substitute = Substitutions.of(
                caller, method.getDeclaringClass(), method.getName(), Type.getMethodDescriptor(method));
        return substitute == null || isStatic ? substitute : substitute.bindTo(target);
    }

    private static boolean fit(Method method, @Nullable Object @Nullable [] arguments) {
        Class<?>[] types = MethodType.methodType(void.class, method.getParameterTypes())
                .wrap()
                .parameterArray();
        if (arguments == null || arguments.length != types.length) {
            return arguments == null && types.length == 0;
        }
        for (int i = 0; i < types.length; i++) {
            if (arguments[i] == null
                    ? method.getParameterTypes()[i].isPrimitive()
                    : !types[i].isInstance(arguments[i])) {
                return false;
            }
        }
        return true;
    }

    /** Makes the refusals of a nestmate's call name the guest that it stands for. */
    static MethodHandle blaming(MethodHandle call) {
        MethodHandle rename = Handles.find(ReflectiveCalls.class, "rename");
        return MethodHandles.catchException(
                call,
                IllegalAccessException.class,
                rename.asType(MethodType.methodType(call.type().returnType(), IllegalAccessException.class)));
    }

    static void rename(IllegalAccessException refusal) throws IllegalAccessException {
        String message = refusal.getMessage();
        if (message != null) {
            Throwables.setMessage(
                    refusal, message.replaceAll(Pattern.quote(HostCall.NESTMATE_SUFFIX) + "/0x\\p{XDigit}+", ""));
        }
        throw refusal;
    }
}
