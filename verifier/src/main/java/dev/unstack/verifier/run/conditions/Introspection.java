package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Gives the same answers in every run to what a program can ask the JVM about itself. */
final class Introspection {
    private static final long MIB = 1L << 20;

    /** No system gives a process this number, so a program that signals itself hits nobody else. */
    private static final int PROCESS_ID = 1 << 30;

    private final Notes notes;
    private final List<Patch> patches = new ArrayList<>();

    Introspection(Notes notes) {
        this.notes = notes;
        levelReflection();
        levelErrors();
        levelProcessId();
        levelHeap();
        levelManagement();
    }

    List<Patch> patches() {
        return patches;
    }

    /** HotSpot lists methods by the addresses of their names. All of reflection starts from these two lists. */
    private void levelReflection() {
        Comparator<Executable> order = Comparator.comparing(Executable::getName).thenComparing(Executable::toString);
        for (String method : List.of("privateGetDeclaredMethods(", "privateGetDeclaredConstructors(")) {
            patches.add(Patch.after("java.lang.Class", method, call -> {
                Executable[] members = ((Executable[]) Objects.requireNonNull(call.result())).clone();
                Arrays.sort(members, order);
                call.returns(members);
            }));
        }
        for (String method : List.of("getDeclaredMethods(", "getMethods(", "getConstructors(")) {
            patches.add(notes.onCall("java.lang.Class", method, Cause.REFLECTION));
        }
    }

    private void levelErrors() {
        for (String error : List.of("java.lang.VerifyError", "java.lang.ClassFormatError")) {
            patches.add(Patch.before(error, "<init>(Ljava/lang/String;)", call -> {
                notes.note(Cause.JVM_MESSAGES);
                call.setArgument(0, "a message of the JVM's");
            }));
        }
        patches.add(Patch.after("java.lang.Throwable", "getOurStackTrace(", this::dropPlaceOfExhaustion));
    }

    /** The stack or the heap may run out at any call or allocation. */
    private void dropPlaceOfExhaustion(Invocation call) {
        if (call.receiver() instanceof StackOverflowError || call.receiver() instanceof OutOfMemoryError) {
            notes.note(call.receiver() instanceof StackOverflowError ? Cause.STACK : Cause.HEAP);
            call.returns(new StackTraceElement[0]);
        }
    }

    private void levelProcessId() {
        Long own = ProcessHandle.current().pid();
        patches.add(Patch.after("java.lang.ProcessHandleImpl", "pid(", call -> {
            if (own.equals(call.result())) {
                notes.note(Cause.PROCESS_ID);
                call.returns((long) PROCESS_ID);
            }
        }));
        answer(Cause.PROCESS_ID, "sun.management.VMManagementImpl", PROCESS_ID, "getProcessId");
    }

    private void levelHeap() {
        answer(Cause.HEAP, "java.lang.Runtime", 256 * MIB, "maxMemory", "totalMemory");
        answer(Cause.HEAP, "java.lang.Runtime", 192 * MIB, "freeMemory");
        answer(Cause.HEAP, "java.lang.management.MemoryUsage", 256 * MIB, "getInit", "getCommitted", "getMax");
        answer(Cause.HEAP, "java.lang.management.MemoryUsage", 64 * MIB, "getUsed");
    }

    private void levelManagement() {
        Cause cause = Cause.JVM_FIGURES;
        String jvm = "sun.management.VMManagementImpl";
        answer(cause, jvm, 1_000L, "getUptime", "getStartupTime", "getTotalCompileTime", "getTotalClassCount");
        answer(cause, jvm, 0L, "getUnloadedClassCount");
        answer(cause, jvm, 1L, "getTotalThreadCount");
        answer(cause, jvm, 1, "getLiveThreadCount", "getPeakThreadCount", "getDaemonThreadCount");
        answer(cause, jvm, List.of(), "getVmArguments");
        answer(cause, "sun.management.ThreadImpl", MIB, "getThreadTotalCpuTime0", "getThreadUserCpuTime0");
        answer(cause, "sun.management.ThreadImpl", MIB, "getThreadAllocatedMemory0");
        answer(
                cause,
                "sun.management.ManagementFactoryHelper",
                List.of(),
                "getGarbageCollectorMXBeans",
                "getMemoryManagerMXBeans",
                "getMemoryPoolMXBeans");
    }

    /** A JVM may lack the module {@code java.management}. */
    private void answer(Cause cause, String owner, Object value, String... methods) {
        for (String method : methods) {
            Patch.Hook hook = call -> {
                notes.note(cause);
                call.returns(value);
            };
            patches.add(Patch.before(owner, method + "(", hook).ifPresent());
        }
    }
}
