package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.CallStacks;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.execute.StackSnapshot;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.HostOptions;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives exceptions the traces that they would have on {@code java}.
 *
 * <p>When the JDK fills in a trace, a hook keeps a snapshot of the guest's frames beside it, and another makes the
 * {@link StackView view} if the trace is ever read. The JVM makes some exceptions without calling the JDK, and a short
 * program has no hooks. Such an exception is <em>adopted</em> when guest code first meets it.
 */
public final class StackTraces {
    private static final int MAX_DEPTH = HostOptions.MAX_TRACE_DEPTH;

    /** Room for the frames in which an exception makes itself, and for those of later calls. */
    private static final int FRAMES_KEPT = (int) Math.min(MAX_DEPTH + 1024L, Integer.MAX_VALUE);

    private static final int HOST_FRAMES_PER_CALL = 4;
    private static final int MAX_CAUSES = 64;

    private StackTraces() {}

    static List<Patch> patches() {
        return List.of(
                Patch.after("java.lang.Throwable", "fillInStackTrace()", call -> filledIn(exceptionOf(call))),
                Patch.before("java.lang.Throwable", "getOurStackTrace(", call -> aboutToBeRead(exceptionOf(call))));
    }

    private static Throwable exceptionOf(Invocation call) {
        return (Throwable) Objects.requireNonNull(call.receiver());
    }

    static void filledIn(Throwable exception) {
        StackSnapshot guest = StackSnapshot.of(CallStacks.latest(), FRAMES_KEPT);
        if (guest != StackSnapshot.EMPTY) {
            Throwables.attach(exception, guest);
        }
    }

    private static void aboutToBeRead(Throwable exception) {
        if (!Throwables.hasHostTrace(exception)) {
            return;
        }
        StackSnapshot guest = Throwables.attachmentOf(exception, StackSnapshot.class);
        StackTraceElement[] host = Throwables.traceOf(exception);
        if (guest == null && Stream.of(host).anyMatch(StackView::isOurs) && Callers.nearestGuest() != null) {
            // The JDK has kept it since before the hooks, as a Scanner does. The present frames are the best guess.
            guest = StackSnapshot.of(CallStacks.latest(), FRAMES_KEPT);
        }
        if (guest != null || hasCompiledFrame(host)) {
            rewrite(exception, host, guest == null ? StackSnapshot.EMPTY : guest);
        }
    }

    private static boolean hasCompiledFrame(StackTraceElement[] host) {
        for (StackTraceElement element : host) {
            if (CompiledLines.of(element.getClassName()) != null) {
                return true;
            }
        }
        return false;
    }

    /** Runs what an overflow will need, since a class whose initialiser runs out of stack is lost for good. */
    public static void prepareForOverflow(VirtualMachine vm) {
        StackWalks.hostFrames(1);
        adopt(new NullPointerException(), vm);
    }

    /** Sees to the traces of an exception, its causes and what they suppress. */
    static void adopt(Throwable exception, VirtualMachine vm) {
        Throwable next = exception;
        for (int i = 0; i < MAX_CAUSES && next != null && Throwables.hasHostTrace(next); i++) {
            try {
                adoptOne(next, vm);
            } catch (OutOfMemoryError | StackOverflowError noRoom) {
                // The guest is to see its own exception, with whatever trace it has.
                return;
            }
            // Some of the JDK's keep their cause in a field of their own. A guest's getCause must not be run.
            next = Namespace.guestOf(next.getClass()) == null ? next.getCause() : Throwables.causeOf(next);
        }
    }

    private static void adoptOne(Throwable exception, VirtualMachine vm) {
        StackSnapshot guest = Throwables.attachmentOf(exception, StackSnapshot.class);
        if (guest == null) {
            rewrite(
                    exception,
                    hostTraceOf(exception),
                    StackSnapshot.of(vm.stacks().current(), FRAMES_KEPT));
            for (Throwable suppressed : exception.getSuppressed()) {
                adopt(suppressed, vm);
            }
        } else if (exception instanceof NullPointerException || exception instanceof LinkageError) {
            // Their messages are to be corrected too.
            rewrite(exception, Throwables.traceOf(exception), guest);
        }
    }

    /** Leaves an exception and its causes with the traces that the host has recorded. */
    static void keepHostTrace(Throwable exception) {
        Throwable next = exception;
        for (int i = 0; i < MAX_CAUSES && next != null; i++, next = Throwables.causeOf(next)) {
            if (Throwables.hasHostTrace(next)) {
                next.setStackTrace(Throwables.traceOf(next));
            }
        }
    }

    private static void rewrite(Throwable exception, StackTraceElement[] host, StackSnapshot guest) {
        if (exception instanceof LinkageError && exception.getClass().getClassLoader() == null) {
            ApplicationLoader.correctMessage(exception);
        } else if (exception instanceof NullPointerException npe) {
            Throwables.setHelpfulMessage(npe, helpfulMessage(npe, host));
        }
        List<StackTraceElement> frames =
                StackView.of(host, guest, host.length >= MAX_DEPTH).elements(FRAMES_KEPT);
        int first = skip(frames, 0, "fillInStackTrace", exception);
        first = skip(frames, first, MethodInfo.CONSTRUCTOR, exception);
        int depth = Math.min(frames.size() - first, MAX_DEPTH);
        Throwables.replaceTrace(exception, frames.subList(first, first + depth).toArray(new StackTraceElement[0]));
    }

    /** Compiled code takes several of the host's frames for each of the guest's, so an overflow is traced afresh. */
    private static StackTraceElement[] hostTraceOf(Throwable exception) {
        StackTraceElement[] recorded = Throwables.traceOf(exception);
        if (exception instanceof StackOverflowError && recorded.length >= MAX_DEPTH && hasCompiledFrame(recorded)) {
            StackTraceElement[] walked = StackWalks.hostFrames((long) HOST_FRAMES_PER_CALL * MAX_DEPTH);
            return walked.length > recorded.length ? walked : recorded;
        }
        return recorded;
    }

    private static @Nullable String helpfulMessage(NullPointerException exception, StackTraceElement[] host) {
        int top = 0;
        while (top < host.length && StackView.isGenerated(host[top].getClassName())) {
            top++;
        }
        CompiledLines lines = top < host.length ? CompiledLines.of(host[top].getClassName()) : null;
        Location location = lines == null ? null : lines.at(host[top].getLineNumber());
        boolean isPlain = exception.getClass() == NullPointerException.class;
        if (location != null) {
            // The host has no message if the null was met in a hidden frame, such as that of a method reference.
            return isPlain && exception.getMessage() != null ? location.nullMessage() : null;
        }
        return isPlain && host.length > 0 && !StackView.isOurs(host[0]) ? exception.getMessage() : null;
    }

    /** As HotSpot does, leaves out the frames in which the exception makes itself. */
    private static int skip(List<StackTraceElement> frames, int from, String methodName, Throwable exception) {
        int first = from;
        while (first < frames.size()
                && frames.get(first).getMethodName().equals(methodName)
                && isInstance(exception, frames.get(first).getClassName())) {
            first++;
        }
        return first;
    }

    private static boolean isInstance(Throwable exception, String className) {
        Class<?> type = exception.getClass();
        while (type != null && !type.getName().equals(className)) {
            type = type.getSuperclass();
        }
        return type != null;
    }
}
