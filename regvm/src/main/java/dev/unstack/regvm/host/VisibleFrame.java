package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.link.GuestClass;
import java.lang.StackWalker.StackFrame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A frame as the guest is to see it: one of the host's, or a place in guest code.
 *
 * @param host the host's frame, if the stack was walked and this frame is real
 * @param context the class in whose loader the names of the location resolve
 */
record VisibleFrame(
        StackTraceElement element,
        @Nullable StackFrame host,
        @Nullable GuestClass context,
        @Nullable Location location) {
    Class<?> declaringClass() {
        return context != null && location != null
                ? context.pool().load(location.method().owner().name())
                : Objects.requireNonNull(host).getDeclaringClass();
    }

    String descriptor() {
        return location != null
                ? location.method().descriptor()
                : Objects.requireNonNull(host).getDescriptor();
    }

    int offset() {
        return location != null
                ? location.offset()
                : Objects.requireNonNull(host).getByteCodeIndex();
    }
}
