package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.OwnProcess;
import dev.unstack.regvm.execute.SharedProcess;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hooks the JDK where a program asks for what is the process's, so that a VM which shares one can answer. */
final class ProcessHooks {
    private static final String RUNTIME = "java.lang.Runtime";
    private static final String SYSTEM = "java.lang.System";
    private static final String IO = "java.lang.IO";

    private ProcessHooks() {}

    /** What a shared process does in place of a method, and what that returns. */
    private interface Answer {
        @Nullable
        Object give(SharedProcess process, Invocation call);
    }

    private interface Action {
        void take(SharedProcess process, Invocation call);
    }

    static List<Patch> ofOwnProcess(OwnProcess process) {
        return List.of(Patch.before("java.lang.Shutdown", "halt(", call -> process.ending()));
    }

    static List<Patch> ofSharedProcesses() {
        return List.of(
                instead(RUNTIME, "exit(", (process, call) -> process.exit(first(call, Integer.class))),
                instead(RUNTIME, "halt(", (process, call) -> process.halt(first(call, Integer.class))),
                instead(
                        RUNTIME,
                        "addShutdownHook(",
                        (process, call) -> process.addShutdownHook(first(call, Thread.class))),
                answer(
                        RUNTIME,
                        "removeShutdownHook(",
                        (process, call) -> process.removeShutdownHook(first(call, Thread.class))),
                instead(SYSTEM, "setIn(", (process, call) -> process.setIn(first(call, InputStream.class))),
                instead(SYSTEM, "setOut(", (process, call) -> process.setOut(first(call, PrintStream.class))),
                instead(SYSTEM, "setErr(", (process, call) -> process.setErr(first(call, PrintStream.class))),
                instead(IO, "print(", (process, call) -> process.out().print(call.argument(0)))
                        .ifPresent(),
                instead(
                                IO,
                                "println(",
                                (process, call) ->
                                        process.out().println(call.argumentCount() == 0 ? "" : call.argument(0)))
                        .ifPresent(),
                instead(
                        "java.lang.Throwable",
                        "printStackTrace()",
                        (process, call) ->
                                ((Throwable) Objects.requireNonNull(call.receiver())).printStackTrace(process.err())),
                Patch.after("java.lang.ClassLoader", "getSystemClassLoader(", ProcessHooks::systemLoader));
    }

    private static Patch instead(String owner, String method, Action action) {
        return answer(owner, method, (process, call) -> {
            action.take(process, call);
            return null;
        });
    }

    private static Patch answer(String owner, String method, Answer answer) {
        return Patch.before(owner, method, call -> {
            VirtualMachine vm = isForWholeProcess(method) ? Callers.directGuest() : Callers.nearestGuest();
            if (vm != null && vm.process() instanceof SharedProcess process) {
                call.returns(answer.give(process, call));
            }
        });
    }

    /** The JDK has shutdown hooks of its own, for what outlives any one VM. */
    private static boolean isForWholeProcess(String method) {
        return method.contains("ShutdownHook");
    }

    @SuppressWarnings("NullAway") // a null is passed on, as the JDK would
    private static <T> T first(Invocation call, Class<T> type) {
        return type.cast(call.argument(0));
    }

    /** What the JDK finds through this loader for itself, it keeps for the whole process. */
    private static void systemLoader(Invocation call) {
        VirtualMachine vm = Callers.directGuest();
        if (vm != null) {
            call.returns(vm.systemLoader());
        }
    }
}
