package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * {@code java.util.logging} names the source of a message by walking the host's stack, where it would find an
 * interpreter. So a guest's call becomes the matching {@code logp}, which is told the class and the method.
 */
final class LogCalls {
    private LogCalls() {}

    /** The substitute for {@code log}, or for a method that is named after a level; null if it needs none. */
    static @Nullable MethodHandle of(HostCall call, HostMethod method) {
        Level level =
                method.name().equals("log") ? null : Level.parse(method.name().toUpperCase(Locale.ROOT));
        if (level == null && method.type().parameterType(0) != Level.class) {
            return null;
        }
        MethodType message = method.type().dropParameterTypes(0, level == null ? 1 : 0);
        MethodHandle logp;
        try {
            logp = MethodHandles.publicLookup()
                    .findVirtual(
                            Logger.class,
                            "logp",
                            message.insertParameterTypes(0, Level.class, String.class, String.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no logp matches " + method, e);
        }
        MethodHandle located = Handles.find(LogCalls.class, "log")
                .bindTo(call.caller())
                .bindTo(logp)
                .asCollector(Object[].class, message.parameterCount());
        MethodHandle isNeeded = Handles.find(LogCalls.class, "needsSource");
        if (level != null) {
            located = MethodHandles.insertArguments(located, 1, level);
            isNeeded = MethodHandles.insertArguments(isNeeded, 1, level);
        }
        MethodHandle original = call.original();
        return MethodHandles.guardWithTest(isNeeded, located.asType(original.type()), original);
    }

    /** A guest's own logger may override what the original call would reach. */
    static boolean needsSource(Logger logger, Level level) {
        return logger.getClass().getClassLoader() == null && logger.isLoggable(level);
    }

    static void log(GuestClass caller, MethodHandle logp, Logger logger, Level level, Object[] message)
            throws Throwable {
        StackTraceElement source = StackWalks.top(VirtualMachine.of(caller)).element();
        List<Object> arguments = new ArrayList<>(List.of(logger, level, source.getClassName(), source.getMethodName()));
        Collections.addAll(arguments, message);
        Handles.call(logp, arguments.toArray());
    }
}
