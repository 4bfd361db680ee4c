package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Loaders;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The few calls that are changed where a guest makes them, since no hook could serve. The host never verifies guest
 * code, so a class that the host is about to link is linked by us first, and gives its errors at the same call.
 */
final class Substitutions {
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

    private Substitutions() {}

    /** Whether calls of a class's methods of this name may be changed. A class loader's are left out. */
    static boolean covers(Class<?> owner, String name) {
        return owner == Class.class && (name.equals("forName") || LINKING.contains(name));
    }

    static @Nullable MethodHandle of(HostCall call, HostMethod method) {
        Class<?> owner = method.owner().type();
        if (owner == Class.class && method.name().equals("forName")) {
            return forName(call, method);
        } else if (owner == Class.class && LINKING.contains(method.name())) {
            return MethodHandles.filterArguments(call.original(), 0, Handles.find(Substitutions.class, "linked"));
        } else if (owner == Method.class && method.name().equals("invoke")) {
            ReflectedJdkCalls calls = VirtualMachine.of(call.caller()).reflectedJdkCalls();
            return calls == null ? null : calls.around(call.original());
        } else if (owner == ClassLoader.class && method.name().equals("registerAsParallelCapable")) {
            // Its caller must be a class loader, which a nestmate is not.
            return Handles.find(Loaders.class, method.name())
                    .bindTo(call.caller().type());
        }
        return null;
    }

    private static @Nullable MethodHandle forName(HostCall call, HostMethod method) {
        if (method.type().parameterType(0) == Module.class) {
            return null;
        }
        MethodHandle link = Handles.find(Substitutions.class, "linkBeforeInitialising");
        if (method.type().parameterCount() == 1) {
            link = MethodHandles.insertArguments(
                    link, 1, true, call.caller().type().getClassLoader());
        }
        return MethodHandles.foldArguments(call.original(), link);
    }

    static void linkBeforeInitialising(String name, boolean initialises, @Nullable ClassLoader loader)
            throws ClassNotFoundException {
        try {
            if (initialises) {
                linked(Class.forName(name, false, loader));
            }
        } catch (ClassNotFoundException e) {
            // The real call gives the better trace, but a guest's own loader must not be asked twice.
            if (!(loader instanceof ApplicationLoader)) {
                throw e;
            }
        }
    }

    static Class<?> linked(Class<?> type) {
        GuestClass guest = Namespace.guestOf(type);
        if (guest != null) {
            guest.link();
        }
        return type;
    }
}
