package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.write;

import org.jspecify.annotations.Nullable;

/** Reads and replaces the stack traces and messages of exceptions, whatever their classes override. */
public final class Throwables {
    private static final long BACKTRACE = ByOffset.offsetOf(Throwable.class, "backtrace");
    private static final long STACK_TRACE = ByOffset.offsetOf(Throwable.class, "stackTrace");
    private static final long CAUSE = ByOffset.offsetOf(Throwable.class, "cause");
    private static final long TRACE_DEPTH = ByOffset.offsetOf(Throwable.class, "depth");
    private static final long HELPFUL_MESSAGE = ByOffset.offsetOf(NullPointerException.class, "extendedMessage");
    private static final long HELPFUL_MESSAGE_STATE =
            ByOffset.offsetOf(NullPointerException.class, "extendedMessageState");
    private static final long FRAME_FORMAT = ByOffset.offsetOf(StackTraceElement.class, "format");

    private Throwables() {}

    /** Whether an exception still has the stack trace that the host recorded for it. */
    public static boolean hasHostTrace(Throwable exception) {
        return UNSAFE.getReference(exception, BACKTRACE) != null;
    }

    /** The stack trace of an exception, whatever its class has made of {@code getStackTrace}. */
    public static StackTraceElement[] traceOf(Throwable exception) {
        var plain = new Throwable(null, null, false, true) {
            private static final long serialVersionUID = 1;

            @Override
            public synchronized Throwable fillInStackTrace() {
                return this;
            }
        };
        UNSAFE.putReference(plain, BACKTRACE, UNSAFE.getReference(exception, BACKTRACE));
        UNSAFE.putReference(plain, STACK_TRACE, UNSAFE.getReference(exception, STACK_TRACE));
        UNSAFE.putInt(plain, TRACE_DEPTH, UNSAFE.getInt(exception, TRACE_DEPTH));
        return plain.getStackTrace();
    }

    /** Replaces the host's record, even on the exceptions that the host makes with a trace that cannot be set. */
    public static void replaceTrace(Throwable exception, StackTraceElement[] trace) {
        UNSAFE.putReference(exception, STACK_TRACE, trace);
        UNSAFE.putReference(exception, BACKTRACE, null);
    }

    /** The cause of an exception, whatever its class has made of {@code getCause}. */
    public static @Nullable Throwable causeOf(Throwable exception) {
        Object cause = UNSAFE.getReference(exception, CAUSE);
        return cause == exception ? null : (Throwable) cause;
    }

    public static void setMessage(Throwable exception, String message) {
        write(Throwable.class, "detailMessage", exception, message);
    }

    /** Fixes the helpful message, which the host would otherwise work out later from its own record. */
    public static void setHelpfulMessage(NullPointerException exception, @Nullable String message) {
        int computed = 2;
        UNSAFE.putReference(exception, HELPFUL_MESSAGE, message);
        UNSAFE.putInt(exception, HELPFUL_MESSAGE_STATE, computed);
    }

    /** Leaves the loader's name out of the text of a frame, as the JDK does for its own loaders. */
    public static void omitLoaderName(StackTraceElement frame) {
        UNSAFE.getAndBitwiseOrByte(frame, FRAME_FORMAT, (byte) 1);
    }

    /** Throws any exception, checked or not, as bytecode may. */
    public static Error rethrow(Throwable exception) {
        UNSAFE.throwException(exception);
        return new AssertionError("not reached");
    }
}
