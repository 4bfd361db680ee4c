package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.MainThread;
import dev.unstack.regvm.execute.OwnProcess;
import dev.unstack.regvm.execute.StackSnapshot;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.HostOptions;
import dev.unstack.regvm.unsafe.Threads;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hooks the JDK where a thread starts, and where one thread reads the stack of another. */
final class ThreadHooks {
    private static final String THREAD = "java.lang.Thread";

    // The parameters of the constructors of ThreadInfo.
    private static final int TRACE = 8;
    private static final int DEPTHS_OF_MONITORS = 10;

    private ThreadHooks() {}

    static List<Patch> patches() {
        return List.of(
                Patch.before(THREAD, "start(", ThreadHooks::start),
                Patch.after(THREAD, "getStackTrace()", ThreadHooks::traceOfOne),
                Patch.after(THREAD, "getAllStackTraces(", ThreadHooks::tracesOfAll),
                Patch.before("java.lang.management.ThreadInfo", "<init>(Ljava/lang/Thread;", ThreadHooks::threadInfo)
                        .ifPresent());
    }

    private static @Nullable VirtualMachine vm() {
        VirtualMachine owner = Callers.ownerOfProcess();
        return owner != null ? owner : Callers.nearestGuest();
    }

    /** In a shared process, a daemon that the JDK has given another loader serves all, as the common pool's do. */
    private static void start(Invocation call) {
        var thread = (Thread) Objects.requireNonNull(call.receiver());
        // Asking who starts a thread means walking the stack, which thousands of short runs would notice.
        VirtualMachine vm = MainThread.isStarting(thread) ? Callers.ownerOfProcess() : vm();
        if (vm != null
                && (vm.options().ownsProcess()
                        || !thread.isDaemon()
                        || Threads.contextLoaderOf(thread) == vm.systemLoader())) {
            vm.stacks().adopt(thread);
            JdkThreads.starts(thread, vm);
        }
    }

    /** A thread reads its own stack from an exception. */
    private static void traceOfOne(Invocation call) {
        if (call.receiver() instanceof Thread thread
                && thread != Thread.currentThread()
                && call.result() instanceof StackTraceElement[] host) {
            VirtualMachine vm = vm();
            call.returns(vm == null ? host : visible(vm, thread, host));
        }
    }

    @SuppressWarnings("unchecked") // the type of the result
    private static void tracesOfAll(Invocation call) {
        var traces = (Map<Thread, StackTraceElement[]>) Objects.requireNonNull(call.result());
        VirtualMachine vm = vm();
        if (vm != null) {
            traces.replaceAll((thread, host) -> visible(vm, thread, host));
            if (vm.process() instanceof OwnProcess own) {
                traces.keySet().removeIf(thread -> thread == own.launcher());
            }
        }
    }

    private static void threadInfo(Invocation call) {
        VirtualMachine vm = vm();
        if (vm != null
                && call.argument(0) instanceof Thread thread
                && call.argument(TRACE) instanceof StackTraceElement[] host) {
            StackTraceElement[] shown = visible(vm, thread, host);
            // The host has applied the depth that was asked for.
            shown = Arrays.copyOf(shown, Math.min(shown.length, host.length));
            call.setArgument(TRACE, shown);
            if (call.argumentCount() > DEPTHS_OF_MONITORS
                    && call.argument(DEPTHS_OF_MONITORS) instanceof int[] depths) {
                for (int i = 0; i < depths.length; i++) {
                    Iterator<VisibleFrame> above = Stream.of(host)
                            .limit(Math.max(depths[i], 0))
                            .map(element -> new VisibleFrame(element, null, null, null))
                            .iterator();
                    int depth = new StackView(above, snapshotOf(vm, thread))
                            .elements(shown.length)
                            .size();
                    depths[i] = Math.min(Math.min(depth, shown.length - 1), depths[i]);
                }
            }
        }
    }

    private static StackTraceElement[] visible(VirtualMachine vm, Thread thread, StackTraceElement[] host) {
        return host.length == 0
                ? host
                : StackView.of(host, snapshotOf(vm, thread), true)
                        .elements(HostOptions.MAX_TRACE_DEPTH)
                        .toArray(new StackTraceElement[0]);
    }

    private static StackSnapshot snapshotOf(VirtualMachine vm, Thread thread) {
        return StackSnapshot.of(vm.stacks().of(thread), HostOptions.MAX_TRACE_DEPTH);
    }
}
