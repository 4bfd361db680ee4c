package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.read;
import static dev.unstack.regvm.unsafe.Internals.write;

import java.lang.invoke.MethodHandle;
import java.util.Arrays;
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

    private static final @Nullable Object UNASSIGNED = read(Throwable.class, "UNASSIGNED_STACK", Throwable.class);

    private Throwables() {}

    /** Whether an exception has the host's record of the stack, and nobody has read or replaced its trace yet. */
    public static boolean hasHostTrace(Throwable exception) {
        Object trace = UNSAFE.getReference(exception, STACK_TRACE);
        return UNSAFE.getReference(exception, BACKTRACE) != null
                && (trace == null || trace == UNASSIGNED)
                && !(exception instanceof Plain);
    }

    /** Keeps a value with the host's record, for as long as that lasts. The record is an array, read by index. */
    public static void attach(Throwable exception, Object attachment) {
        if (UNSAFE.getReference(exception, BACKTRACE) instanceof Object[] record) {
            Object[] longer = Arrays.copyOf(record, record.length + 1);
            longer[record.length] = attachment;
            UNSAFE.putReference(exception, BACKTRACE, longer);
        }
    }

    public static <T> @Nullable T attachmentOf(Throwable exception, Class<T> type) {
        return UNSAFE.getReference(exception, BACKTRACE) instanceof Object[] record
                        && type.isInstance(record[record.length - 1])
                ? type.cast(record[record.length - 1])
                : null;
    }

    /** The stack trace of an exception, whatever its class has made of {@code getStackTrace}. */
    public static StackTraceElement[] traceOf(Throwable exception) {
        var plain = new Plain();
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

    /** Leaves out of the text of a frame the loader and the version, where the JDK would for this class of its own. */
    public static void formatAsOfJdk(StackTraceElement frame, Class<?> declarer) {
        write(StackTraceElement.class, "declaringClassObject", frame, declarer);
        try {
            Formats.COMPUTE.invokeExact(frame);
        } catch (Throwable e) {
            throw rethrow(e);
        }
    }

    /** Throws any exception, checked or not, as bytecode may. */
    public static Error rethrow(Throwable exception) {
        UNSAFE.throwException(exception);
        return new AssertionError("not reached");
    }

    /** Only a VM that executes the JDK needs it. */
    private static final class Formats {
        static final MethodHandle COMPUTE = Internals.virtual(StackTraceElement.class, "computeFormat", void.class);

        private Formats() {}
    }

    private static final class Plain extends Throwable {
        private static final long serialVersionUID = 1;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
