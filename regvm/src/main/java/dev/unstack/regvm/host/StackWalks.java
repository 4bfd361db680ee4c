package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.unsafe.Threads;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Substitutions substitutes} for the methods that show a running stack. */
final class StackWalks {
    private static final StackWalker PLAIN = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);
    private static final StackWalker WITH_REFLECTION =
            StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_REFLECT_FRAMES));

    private StackWalks() {}

    static @Nullable Object walk(GuestClass caller, StackWalker walker, Function<Stream<StackFrame>, ?> function) {
        try (Stream<StackFrame> frames = framesFor(caller, walker)) {
            return function.apply(frames);
        }
    }

    static void forEach(GuestClass caller, StackWalker walker, Consumer<StackFrame> action) {
        framesFor(caller, walker).forEach(action);
    }

    static Class<?> getCallerClass(GuestClass caller, StackWalker walker) {
        if (!Threads.optionsOf(walker).contains(Option.RETAIN_CLASS_REFERENCE)) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        List<VisibleFrame> frames = visibleFrames(VirtualMachine.of(caller), PLAIN);
        if (frames.size() < 2) {
            throw new IllegalCallerException("no caller frame");
        }
        return frames.get(1).declaringClass();
    }

    /** Stands for the method of {@code SecurityManager} with which older libraries find their caller. */
    static Class<?>[] getClassContext(GuestClass caller, Object securityManager) {
        return visibleFrames(VirtualMachine.of(caller), PLAIN).stream()
                .map(VisibleFrame::declaringClass)
                .toArray(Class<?>[]::new);
    }

    static Map<Thread, StackTraceElement[]> getAllStackTraces(GuestClass caller) {
        Map<Thread, StackTraceElement[]> traces = Thread.getAllStackTraces();
        traces.replaceAll(VirtualMachine.of(caller).traces()::visibleTo);
        return traces;
    }

    private static List<VisibleFrame> visibleFrames(VirtualMachine vm, StackWalker hostWalker) {
        return vm.traces().ofWalk(hostWalker.walk(Stream::toList));
    }

    /** The top of this thread's stack as the host has it. */
    static StackTraceElement[] hostFrames(int limit) {
        return WITH_REFLECTION.walk(frames ->
                frames.limit(limit).map(StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new));
    }

    static VisibleFrame top(VirtualMachine vm) {
        return visibleFrames(vm, PLAIN).get(0);
    }

    private static Stream<StackFrame> framesFor(GuestClass caller, StackWalker walker) {
        Set<Option> options = Threads.optionsOf(walker);
        boolean showsReflection =
                options.contains(Option.SHOW_REFLECT_FRAMES) || options.contains(Option.SHOW_HIDDEN_FRAMES);
        boolean retainsClasses = options.contains(Option.RETAIN_CLASS_REFERENCE);
        return visibleFrames(VirtualMachine.of(caller), showsReflection ? WITH_REFLECTION : PLAIN).stream()
                .map(frame -> new WalkedFrame(frame, retainsClasses));
    }

    private record WalkedFrame(VisibleFrame frame, boolean retainsClasses) implements StackFrame {
        @Override
        public String getClassName() {
            return frame.element().getClassName();
        }

        @Override
        public String getMethodName() {
            return frame.element().getMethodName();
        }

        @Override
        public Class<?> getDeclaringClass() {
            if (!retainsClasses) {
                throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
            }
            return frame.declaringClass();
        }

        @Override
        public MethodType getMethodType() {
            return MethodType.fromMethodDescriptorString(
                    getDescriptor(), getDeclaringClass().getClassLoader());
        }

        @Override
        public String getDescriptor() {
            return frame.descriptor();
        }

        @Override
        public int getByteCodeIndex() {
            return frame.offset();
        }

        @Override
        public @Nullable String getFileName() {
            return frame.element().getFileName();
        }

        @Override
        public int getLineNumber() {
            return frame.element().getLineNumber();
        }

        @Override
        public boolean isNativeMethod() {
            return frame.element().isNativeMethod();
        }

        @Override
        public StackTraceElement toStackTraceElement() {
            return frame.element();
        }

        @Override
        public String toString() {
            return frame.element().toString();
        }
    }
}
