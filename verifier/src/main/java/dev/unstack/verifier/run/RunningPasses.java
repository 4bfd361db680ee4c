package dev.unstack.verifier.run;

import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Knows which threads of one run are inside a pass, so that a pass that never ends does not outlive the run. Closing a
 * VM stops its guest's code, but a pass is the host's.
 */
final class RunningPasses implements PassListener {
    private static final long MILLIS_TO_UNWIND = 500;
    private static final int LAST_JDK_THAT_STOPS_THREADS = 19;

    private final PassListener listener;
    private final Map<Thread, Function> running = new ConcurrentHashMap<>();

    /** Passes on all that it hears to another listener. */
    RunningPasses(PassListener listener) {
        this.listener = listener;
    }

    @Override
    public void before(Function function, Pass pass, int index) {
        listener.before(function, pass, index);
        running.put(Thread.currentThread(), function);
    }

    @Override
    public void after(Function function, Pass pass, int index, boolean changed) {
        running.remove(Thread.currentThread());
        listener.after(function, pass, index, changed);
    }

    @Override
    public void skipped(Function function, Pass pass, String reason) {
        listener.skipped(function, pass, reason);
    }

    /** Ends the passes that still run. On JDK 20 and later that takes one that waits, or that looks at its function. */
    @SuppressWarnings({"deprecation", "removal"})
    void stop() {
        running.forEach((thread, function) -> {
            if (isInPass(thread)) {
                function.abandon();
                thread.interrupt();
                if (staysInPass(thread) && Runtime.version().feature() <= LAST_JDK_THAT_STOPS_THREADS) {
                    thread.stop();
                }
            }
        });
    }

    private static boolean staysInPass(Thread thread) {
        new CompletableFuture<Boolean>()
                .completeOnTimeout(true, MILLIS_TO_UNWIND, TimeUnit.MILLISECONDS)
                .join();
        return isInPass(thread);
    }

    /** A pass that threw was never heard to end. */
    private static boolean isInPass(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(Translator.class.getName()));
    }
}
