package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.execute.WeakIdentityMap;
import dev.unstack.regvm.jdk.JdkCode;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a new thread onto the engine, in a VM that executes the JDK. The host calls its {@code run}, and without this
 * a pool's thread would leave the host only for the program's own methods.
 */
final class JdkThreads {
    /** The threads that executed code has started. */
    private static final WeakIdentityMap<Thread, WeakReference<VirtualMachine>> STARTED = new WeakIdentityMap<>();

    private JdkThreads() {}

    static List<Patch> patches() {
        return Stream.of("java.lang.Thread", "java.util.concurrent.ForkJoinWorkerThread", "java.util.TimerThread")
                .map(owner -> Patch.before(owner, "run()", call -> run(owner, call)))
                .toList();
    }

    static void starts(Thread thread, VirtualMachine vm) {
        if (vm.jdk() != null && Callers.isCalledByEngine()) {
            synchronized (STARTED) {
                STARTED.add(thread, new WeakReference<>(vm));
            }
        }
    }

    /** Whether a frame is that of the hook, whose caller is then on the engine's stack too. */
    static boolean isHook(StackTraceElement element) {
        return element.getClassName().equals(JdkThreads.class.getName())
                && element.getMethodName().equals("run");
    }

    private static void run(String owner, Invocation call) throws Throwable {
        JdkCode jdk = jdkOfThisThread();
        GuestMethod body = jdk == null ? null : jdk.declared(Class.forName(owner), "run", "()V");
        if (body != null) {
            Frame frame = Interpreter.newEntryFrame(body);
            frame.references[0] = call.receiver();
            Interpreter.run(body, frame);
            frame.release();
            call.returns(null);
        }
    }

    private static @Nullable JdkCode jdkOfThisThread() {
        WeakReference<VirtualMachine> starter;
        synchronized (STARTED) {
            starter = STARTED.get(Thread.currentThread());
        }
        VirtualMachine vm = starter == null ? null : starter.get();
        return vm == null ? null : vm.jdk();
    }
}
