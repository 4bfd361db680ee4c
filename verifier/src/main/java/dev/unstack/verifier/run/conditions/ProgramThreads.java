package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.unsafe.Threads;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Tells the program's threads from those of the JVM and of Unstack, and numbers them in the order of their start. */
final class ProgramThreads {
    private static final long MAIN = 1;

    private final Notes notes;
    private final Map<Long, Long> numbersByRealId = new ConcurrentHashMap<>();
    private final AtomicLong lastNumber = new AtomicLong(MAIN);

    ProgramThreads(Notes notes) {
        this.notes = notes;
    }

    List<Patch> patches() {
        // The older method calls the newer.
        String idMethod = Runtime.version().feature() < 19 ? "getId(" : "threadId(";
        return List.of(
                Patch.before("java.lang.Thread", "start(", this::starts),
                Patch.before("java.lang.VirtualThread", "start(", this::starts).ifPresent(),
                Patch.after("java.lang.Thread", idMethod, this::levelId),
                Patch.after("java.lang.Thread", "getAllStackTraces(", this::dropOthers));
    }

    void restart() {
        numbersByRealId.clear();
        lastNumber.set(MAIN);
    }

    /** Whether a thread runs beside the program's main thread, on the program's behalf. */
    static boolean isWorker(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        String name = thread.getName();
        return group != null
                && group.getParent() != null
                && !group.getName().equals("InnocuousThreadGroup")
                && !name.equals("main")
                && !name.equals("DestroyJavaVM")
                && !name.startsWith("process reaper")
                && !name.startsWith("unstack");
    }

    private static boolean isOfProgram(Thread thread) {
        return isWorker(thread) || thread.getName().equals("main");
    }

    long numberOf(Thread thread) {
        if (thread.getName().equals("main")) {
            return MAIN;
        }
        return numbersByRealId.computeIfAbsent(Threads.realIdOf(thread), id -> lastNumber.incrementAndGet());
    }

    static Thread receiverOf(Invocation call) {
        return (Thread) Objects.requireNonNull(call.receiver());
    }

    private void starts(Invocation call) {
        if (isWorker(receiverOf(call))) {
            notes.note(Cause.RACE);
            numberOf(receiverOf(call));
        }
    }

    private void levelId(Invocation call) {
        Thread thread = receiverOf(call);
        if (isOfProgram(thread) || numbersByRealId.containsKey(Threads.realIdOf(thread))) {
            notes.note(Cause.THREAD_IDS);
            call.returns(numberOf(thread));
        }
    }

    private void dropOthers(Invocation call) {
        notes.note(Cause.JVM_THREADS);
        ((Map<?, ?>) Objects.requireNonNull(call.result()))
                .keySet()
                .removeIf(key -> key instanceof Thread thread && !isOfProgram(thread));
    }
}
