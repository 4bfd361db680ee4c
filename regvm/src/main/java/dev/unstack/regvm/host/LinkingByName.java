package dev.unstack.regvm.host;

import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The host never verifies guest code, so a class that {@code Class.forName} is to initialise is linked by us first. */
final class LinkingByName {
    private LinkingByName() {}

    static @Nullable MethodHandle forName(HostCall call, HostMethod method) {
        if (method.type().parameterType(0) == Module.class) {
            return null;
        }
        MethodHandle link = Handles.find(LinkingByName.class, "linkBeforeInitialising");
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
                ReflectiveCalls.linked(Class.forName(name, false, loader));
            }
        } catch (ClassNotFoundException e) {
            // The real call gives the better trace, but a guest's own loader must not be asked twice.
            if (!(loader instanceof ApplicationLoader)) {
                throw e;
            }
        }
    }
}
