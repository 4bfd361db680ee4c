package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.translator.classfile.ClassFile;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands between a guest and each way of defining a class at run time, and hands the host a shell instead. */
public final class ClassDefinitions {
    private ClassDefinitions() {}

    static MethodHandle substitute(HostCall call, HostMethod method) {
        GuestClass caller = call.caller();
        MethodHandle original = call.original();
        String name = method.owner().type() == Lookup.class ? "defineThroughLookup" : "defineInLoader";
        MethodType type = original.type();
        return MethodHandles.insertArguments(
                        Handles.find(ClassDefinitions.class, name), 0, caller, original.asFixedArity())
                .asCollector(Object[].class, type.parameterCount())
                .asType(type);
    }

    /** The host never verifies guest code, so a class that {@code forName} is to initialise is linked by us first. */
    static @Nullable MethodHandle forName(HostCall call, HostMethod method) {
        if (method.type().parameterType(0) == Module.class) {
            return null;
        }
        MethodHandle link = Handles.find(ClassDefinitions.class, "linkBeforeInitialising");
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

    /** Any {@code defineClass} of a loader. They take their bytes as a buffer, or as an array, offset and length. */
    static Class<?> defineInLoader(GuestClass caller, MethodHandle original, Object[] arguments) {
        int at = original.type().parameterType(1) == String.class ? 2 : 1;
        byte[] bytes;
        if (arguments[at] instanceof ByteBuffer buffer) {
            bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
        } else {
            byte[] array = (byte[]) Objects.requireNonNull(arguments[at]);
            bytes = new byte[(int) arguments[at + 2]];
            System.arraycopy(array, (int) arguments[at + 1], bytes, 0, bytes.length);
        }
        String name = at == 2 && arguments[1] instanceof String given ? given.replace('.', '/') : null;
        return Shells.of(VirtualMachine.of(caller), (ClassLoader) arguments[0])
                .define(Shells.parse(bytes, name), shell -> {
                    if (arguments[at] instanceof ByteBuffer) {
                        arguments[at] = ByteBuffer.wrap(shell);
                    } else {
                        System.arraycopy(new Object[] {shell, 0, shell.length}, 0, arguments, at, 3);
                    }
                    return (Class<?>) Objects.requireNonNull(Handles.call(original, arguments));
                })
                .type();
    }

    /** {@code defineClass} or either {@code defineHiddenClass} of a lookup. */
    static Object defineThroughLookup(GuestClass caller, MethodHandle original, Object[] arguments) throws Throwable {
        ClassLoader loader = ((Lookup) arguments[0]).lookupClass().getClassLoader();
        if (loader == null) {
            return Objects.requireNonNull(Handles.call(original, arguments));
        }
        // The initialiser must wait until the class is known to be a guest.
        int flag = original.type().parameterList().indexOf(boolean.class);
        boolean initialises = flag >= 0 && (boolean) arguments[flag];
        if (initialises) {
            arguments[flag] = false;
        }
        ClassFile file = Shells.parse(((byte[]) arguments[1]).clone(), null);
        Object[] result = new Object[1];
        GuestClass guest = Shells.of(VirtualMachine.of(caller), loader).define(file, shell -> {
            arguments[1] = shell;
            result[0] = Handles.call(original, arguments);
            return result[0] instanceof Lookup hidden ? hidden.lookupClass() : (Class<?>) result[0];
        });
        if (initialises) {
            guest.initialise();
        } else if (flag >= 0) {
            guest.link();
        }
        return result[0];
    }
}
