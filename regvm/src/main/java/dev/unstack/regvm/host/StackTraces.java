package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.execute.MainThread;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.verify.NullPointerMessage;
import java.lang.StackWalker.StackFrame;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the host's stack traces into the ones that {@code java} would give. Frames of the JDK stay and ours go. Each
 * entry into an interpreter is replaced by the guest frames that it runs, and each frame of compiled code by the
 * locations that its line number stands for.
 *
 * <p>An exception is adopted when a guest makes it or first meets it, while the guest frames are still as they were.
 */
public final class StackTraces {
    /** The line of a shell's frame that stands for no guest frame. */
    static final int NO_LINE = 0;

    /** HotSpot's default for {@code MaxJavaStackTraceDepth}. */
    private static final int MAX_DEPTH = 1024;

    private static final int HOST_FRAMES_PER_CALL = 4;
    private static final int MAX_CAUSES = 64;

    /** The locations of a compiled class, by line number from 1. */
    private record CompiledLines(WeakReference<GuestClass> owner, List<Location> locations) {}

    private final VirtualMachine vm;
    private final Map<String, CompiledLines> compiled = new ConcurrentHashMap<>();

    public StackTraces(VirtualMachine vm) {
        this.vm = vm;
    }

    /** Says what the line numbers of a compiled class mean: line {@code n} is location {@code n - 1}. */
    public void registerCompiled(String className, GuestClass owner, List<Location> locations) {
        compiled.put(className, new CompiledLines(new WeakReference<>(owner), locations));
    }

    /** Runs what an overflow will need, since a class whose initialiser runs out of stack is lost for good. */
    public void prepareForOverflow() {
        StackWalks.hostFrames(1);
        adopt(new NullPointerException());
    }

    public boolean isCompiled(String className) {
        return compiled.containsKey(className);
    }

    /** Gives guest stack traces to an exception, its causes and what they suppress, unless they have them already. */
    public void adopt(Throwable exception) {
        Throwable next = exception;
        for (int i = 0; i < MAX_CAUSES && next != null && Throwables.hasHostTrace(next); i++) {
            try {
                rewrite(next);
                for (Throwable suppressed : next.getSuppressed()) {
                    adopt(suppressed);
                }
            } catch (OutOfMemoryError | StackOverflowError noRoom) {
                // The guest is to see its own exception, with whatever trace it has.
                return;
            }
            // Some of the JDK's keep their cause in a field of their own. A guest's getCause must not be run.
            next = Namespace.guestOf(next.getClass()) == null ? next.getCause() : Throwables.causeOf(next);
        }
    }

    private void rewrite(Throwable exception) {
        StackTraceElement[] host = hostTraceOf(exception);
        if (exception instanceof LinkageError && exception.getClass().getClassLoader() == null) {
            ApplicationLoader.correctMessage(exception);
        } else if (exception instanceof NullPointerException npe) {
            Throwables.setHelpfulMessage(npe, helpfulMessage(npe, host));
        }
        List<VisibleFrame> frames = merge(host, List.of(), vm.stacks().current());
        int first = skip(frames, 0, "fillInStackTrace", exception);
        first = skip(frames, first, MethodInfo.CONSTRUCTOR, exception);
        Throwables.replaceTrace(exception, toArray(frames, first));
    }

    /** Compiled code takes several of the host's frames for each of the guest's, so an overflow is traced afresh. */
    private StackTraceElement[] hostTraceOf(Throwable exception) {
        StackTraceElement[] recorded = Throwables.traceOf(exception);
        if (exception instanceof StackOverflowError && recorded.length >= MAX_DEPTH && !compiled.isEmpty()) {
            StackTraceElement[] walked = StackWalks.hostFrames(HOST_FRAMES_PER_CALL * MAX_DEPTH);
            return walked.length > recorded.length ? walked : recorded;
        }
        return recorded;
    }

    private @Nullable String helpfulMessage(NullPointerException exception, StackTraceElement[] host) {
        int top = 0;
        while (top < host.length && host[top].getClassName().startsWith("java.lang.Unstack")) {
            top++;
        }
        Location location = top < host.length ? compiledLocation(host[top]) : null;
        if (location != null) {
            // The host has no message if the null was met in a hidden frame, such as that of a method reference.
            boolean isFromHere = exception.getClass() == NullPointerException.class && exception.getMessage() != null;
            return isFromHere ? NullPointerMessage.at(location.method(), location.offset()) : null;
        }
        boolean isFromJdk = host.length > 0 && !isOurs(host[0]) && exception.getClass() == NullPointerException.class;
        return isFromJdk ? exception.getMessage() : null;
    }

    /** As HotSpot does, leaves out the frames in which the exception makes itself. */
    private static int skip(List<VisibleFrame> frames, int from, String methodName, Throwable exception) {
        int first = from;
        while (first < frames.size()
                && frames.get(first).element().getMethodName().equals(methodName)
                && isInstance(exception, frames.get(first).element().getClassName())) {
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

    /** What {@link Thread#getStackTrace} gives. For another thread it is only as exact as a racing read allows. */
    StackTraceElement[] visibleTo(Thread thread, StackTraceElement[] host) {
        CallStack stack = vm.stacks().of(thread);
        return stack == null ? host : toArray(merge(host, List.of(), stack), 0);
    }

    /** What a walk of this thread's stack shows, given the host's own. */
    List<VisibleFrame> ofWalk(List<StackFrame> walked) {
        StackTraceElement[] host =
                walked.stream().map(StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new);
        return merge(host, walked, vm.stacks().current());
    }

    private static StackTraceElement[] toArray(List<VisibleFrame> frames, int first) {
        var elements = new StackTraceElement[Math.min(frames.size() - first, MAX_DEPTH)];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = frames.get(first + i).element();
        }
        return elements;
    }

    /** Merges the host's frames with the guest's. A walk, unlike a trace, has no limit and knows its classes. */
    private List<VisibleFrame> merge(StackTraceElement[] host, List<StackFrame> walked, CallStack stack) {
        List<VisibleFrame> frames = new ArrayList<>();
        Frame guest = stack.top;
        int limit = walked.isEmpty() ? 2 * MAX_DEPTH : Integer.MAX_VALUE;
        int endedEntries = host.length < MAX_DEPTH ? entriesIn(host) - stack.entries() : 0;
        // An exception that the JDK has kept for a while is met under calls that began after it was made.
        for (; endedEntries < 0; endedEntries++) {
            guest = addEntry(frames, guest, 0);
        }
        int jdkRunStart = 0;
        for (int i = 0; i < host.length; i++) {
            StackTraceElement element = host[i];
            StackFrame real = walked.isEmpty() ? null : walked.get(i);
            if (!isOurs(element)) {
                frames.add(new VisibleFrame(withPlainLoader(element), real, null, null));
                continue;
            }
            if (isPlumbing(element)) {
                dropPlumbing(frames.subList(jdkRunStart, frames.size()));
            } else if (isEntry(element) && endedEntries-- <= 0) {
                guest = addEntry(frames, guest, limit);
            } else if (MainThread.isBottom(element)) {
                return frames;
            } else if (i == 0 && walked.isEmpty() && ApplicationLoader.isFindClass(element)) {
                // Under it is the frame of loadClass that called it, which java's own loader overrides.
                i++;
                for (StackTraceElement searching : ApplicationLoader.framesOfFailedSearch()) {
                    frames.add(new VisibleFrame(searching, null, null, null));
                }
            } else {
                addGenerated(frames, element, real);
            }
            jdkRunStart = frames.size();
        }
        // The host may have cut its trace short among frames of ours, which the guest does not count.
        while (host.length >= MAX_DEPTH && guest.depth > 0 && frames.size() < limit) {
            guest = addEntry(frames, guest, limit);
        }
        return frames;
    }

    /** Drops the JDK frames that work for the runtime. Those of a class loader show on {@code java} too. */
    private static void dropPlumbing(List<VisibleFrame> run) {
        while (!run.isEmpty()
                && !run.get(run.size() - 1).element().getMethodName().equals("loadClass")) {
            run.remove(run.size() - 1);
        }
    }

    private static int entriesIn(StackTraceElement[] host) {
        int entries = 0;
        for (StackTraceElement element : host) {
            entries += isEntry(element) ? 1 : 0;
        }
        return entries;
    }

    private static boolean isEntry(StackTraceElement element) {
        return element.getMethodName().equals("enter") && element.getClassName().equals(Interpreter.class.getName());
    }

    /** Whether the JDK frames above this one work for the runtime, and not for the guest. */
    private static boolean isPlumbing(StackTraceElement element) {
        return element.getClassName().startsWith(Classes.class.getPackageName());
    }

    private boolean isOurs(StackTraceElement element) {
        String name = element.getClassName();
        return name.startsWith("dev.unstack.regvm.")
                || name.startsWith("dev.unstack.translator.")
                || name.startsWith("dev.unstack.verifier.stack.")
                || name.startsWith("java.lang.Unstack")
                || isShell(element)
                || compiled.containsKey(name);
    }

    private static boolean isShell(StackTraceElement element) {
        return element.getFileName() != null && element.getFileName().startsWith(ShellWriter.SOURCE_MARK);
    }

    /** Adds the guest frames of one entry into an interpreter, and returns the frame below them. */
    private Frame addEntry(List<VisibleFrame> frames, Frame top, int limit) {
        Frame frame = top;
        for (boolean isLast = frame.depth == 0; !isLast; frame = frame.caller) {
            isLast = frame.isEntry() || frame.depth == 1;
            Location location = frames.size() < limit ? frame.location() : null;
            if (location != null) {
                add(frames, frame.method().owner(), location);
            }
        }
        return frame;
    }

    private void addGenerated(List<VisibleFrame> frames, StackTraceElement element, @Nullable StackFrame real) {
        CompiledLines lines = compiled.get(element.getClassName());
        Location location = compiledLocation(element);
        GuestClass owner = lines == null ? null : lines.owner.get();
        if (owner != null && location != null) {
            add(frames, owner, location);
        } else if (isShell(element) && (element.isNativeMethod() || element.getLineNumber() > NO_LINE)) {
            String source = element.getFileName().substring(ShellWriter.SOURCE_MARK.length());
            frames.add(new VisibleFrame(
                    withPlainLoader(new StackTraceElement(
                            element.getClassLoaderName(),
                            element.getModuleName(),
                            element.getModuleVersion(),
                            element.getClassName(),
                            element.getMethodName(),
                            source.isEmpty() ? null : source,
                            element.getLineNumber())),
                    real,
                    null,
                    null));
        }
    }

    private @Nullable Location compiledLocation(StackTraceElement element) {
        CompiledLines lines = compiled.get(element.getClassName());
        return lines == null || element.getLineNumber() < 1 ? null : lines.locations.get(element.getLineNumber() - 1);
    }

    private static void add(List<VisibleFrame> frames, GuestClass owner, Location innermost) {
        for (Location at = innermost; at != null; at = at.caller()) {
            MethodInfo method = at.method();
            if (!(owner.type().isHidden() && method.owner() == owner.file())) {
                frames.add(new VisibleFrame(element(owner, method, at.line()), null, owner, at));
            }
        }
    }

    /** A method that is inlined into the owner's code has the same loader, but may be of another module. */
    private static StackTraceElement element(GuestClass owner, MethodInfo method, int line) {
        GuestClass declarer = owner.namespace().defined(method.owner().name());
        Module module = (declarer == null ? owner : declarer).type().getModule();
        return withPlainLoader(new StackTraceElement(
                owner.loaderName(),
                module.getName(),
                module.isNamed() ? module.getDescriptor().rawVersion().orElse(null) : null,
                method.owner().name().replace('/', '.'),
                method.name(),
                method.owner().sourceFile(),
                line));
    }

    /** The text of a frame does not name the application class loader. */
    private static StackTraceElement withPlainLoader(StackTraceElement element) {
        if ("app".equals(element.getClassLoaderName())) {
            Throwables.omitLoaderName(element);
        }
        return element;
    }
}
