package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.CallStacks;
import dev.unstack.regvm.execute.StackSnapshot;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.Threads;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Hooks the JDK where it reads a running stack, for a guest or for itself, as a logger does. */
final class StackWalks {
    private static final StackWalker PLAIN = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);
    private static final StackWalker WITH_REFLECTION =
            StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_REFLECT_FRAMES));

    private StackWalks() {}

    static List<Patch> patches() {
        List<Patch> patches = new ArrayList<>(List.of(
                Patch.before("java.lang.StackStreamFactory", "makeStackTraverser(", StackWalks::walk),
                Patch.before("java.lang.StackWalker", "getCallerClass(", StackWalks::callerClass),
                Patch.after("jdk.internal.misc.VM", "latestUserDefinedLoader(", StackWalks::latestUserLoader)));
        if (Runtime.version().feature() <= SecurityHooks.LAST_JDK) {
            // Later it is no longer native, and uses a walker.
            patches.add(Patch.before("java.lang.SecurityManager", "getClassContext(", StackWalks::classContext));
        }
        return patches;
    }

    /** The top of this thread's stack as the host has it. */
    static StackTraceElement[] hostFrames(long limit) {
        return WITH_REFLECTION.walk(frames ->
                frames.limit(limit).map(StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new));
    }

    /** Applies a function to this thread's stack as the guest is to see it. */
    static <T> T ofVisible(Function<Stream<VisibleFrame>, T> function) {
        return PLAIN.walk(host -> function.apply(visible(host)));
    }

    private static Stream<VisibleFrame> visible(Stream<StackFrame> host) {
        Iterator<VisibleFrame> frames = host.map(
                        frame -> new VisibleFrame(frame.toStackTraceElement(), frame, null, null))
                .iterator();
        var view = new StackView(frames, StackSnapshot.of(CallStacks.latest(), Integer.MAX_VALUE));
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(view, Spliterator.ORDERED), false);
    }

    /** The visible frames under that of the method whose hook is running. */
    private static Stream<Class<?>> callers(Stream<StackFrame> host) {
        return visible(host).skip(1).map(VisibleFrame::declaringClass);
    }

    @SuppressWarnings("unchecked") // the parameter's type
    private static void walk(Invocation call) {
        var function = (Function<Stream<StackFrame>, ?>) Objects.requireNonNull(call.argument(1));
        if (Callers.isOurs(function.getClass()) || !Callers.mayRunGuestCode()) {
            return;
        }
        Set<Option> options = Threads.optionsOf((StackWalker) Objects.requireNonNull(call.argument(0)));
        boolean showsReflection =
                options.contains(Option.SHOW_REFLECT_FRAMES) || options.contains(Option.SHOW_HIDDEN_FRAMES);
        boolean retainsClasses = options.contains(Option.RETAIN_CLASS_REFERENCE);
        boolean hasMethods = options.stream().noneMatch(option -> option.name().equals("DROP_METHOD_INFO"));
        Function<Stream<StackFrame>, ?> ofView =
                host -> function.apply(visible(host).map(frame -> new WalkedFrame(frame, retainsClasses, hasMethods)));
        call.setArgument(0, showsReflection ? WITH_REFLECTION : PLAIN);
        call.setArgument(1, ofView);
    }

    private static void callerClass(Invocation call) {
        var walker = (StackWalker) Objects.requireNonNull(call.receiver());
        if (Threads.optionsOf(walker).contains(Option.RETAIN_CLASS_REFERENCE) && Callers.nearestGuest() != null) {
            Optional<Class<?>> caller = PLAIN.walk(host -> callers(host).skip(1).findFirst());
            call.returns(caller.orElseThrow(() -> new IllegalCallerException("no caller frame")));
        }
    }

    /** Older libraries find their caller with this. The frames of the manager itself count, unless they are native. */
    private static void classContext(Invocation call) {
        call.returns(PLAIN.walk(host -> visible(host)
                .skip(1)
                .filter(frame -> !frame.element().isNativeMethod())
                .map(VisibleFrame::declaringClass)
                .toArray(Class<?>[]::new)));
    }

    /** Deserialisation finds classes through this loader. */
    private static void latestUserLoader(Invocation call) {
        if (Callers.mayRunGuestCode()) {
            PLAIN.walk(host -> callers(host)
                            .map(Class::getClassLoader)
                            .filter(loader -> loader != null && loader != ClassLoader.getPlatformClassLoader())
                            .findFirst())
                    .ifPresent(call::returns);
        }
    }
}
