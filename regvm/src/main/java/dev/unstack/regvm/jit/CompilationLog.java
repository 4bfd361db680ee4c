package dev.unstack.regvm.jit;

import dev.unstack.regvm.jit.emit.Events;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Writes the lines of {@code -XX:+PrintCompilation}: milliseconds, a serial number, the event, and its method. */
final class CompilationLog implements Events {
    private final @Nullable PrintStream out;
    private final long start = System.nanoTime();
    private final AtomicInteger serialNumbers = new AtomicInteger();

    CompilationLog(@Nullable PrintStream out) {
        this.out = out;
    }

    void event(String kind, GuestMethod method, String detail) {
        if (out != null) {
            long millis = (System.nanoTime() - start) / 1_000_000;
            out.printf("%7d %5d  %-12s %s: %s%n", millis, serialNumbers.incrementAndGet(), kind, method, detail);
        }
    }

    @Override
    public boolean watchesGuards() {
        return out != null;
    }

    @Override
    public void guardFailed(GuestMethod compiled, GuestMethod hoped, Class<?> receiver) {
        event("guess failed", compiled, "inlined " + hoped + ", but met " + receiver.getName());
    }

    @Override
    public void overridden(GuestMethod method, GuestClass loaded) {
        event("invalidated", method, "overridden by " + loaded);
    }
}
