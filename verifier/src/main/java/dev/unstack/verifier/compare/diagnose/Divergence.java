package dev.unstack.verifier.compare.diagnose;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first call, return, heap write or throw in which the two interpreters differ.
 *
 * @param thread 0 for the main thread; the others are numbered in the order in which they start to run guest code
 * @param stack what the stack interpreter did, or null if it had ended
 * @param register what the register VM did in its place, or null if it had ended
 */
public record Divergence(
        int thread, @Nullable Event stack, @Nullable Event register) {
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(heading(thread));
        describe("stack   ", stack, lines);
        describe("register", register, lines);
        return lines;
    }

    static String heading(int thread) {
        return thread == 0 ? "First divergence" : "First divergence, in thread " + thread;
    }

    static void describe(String engine, @Nullable Event event, List<String> lines) {
        if (event == null) {
            lines.add("  " + engine + "  does nothing more");
            return;
        }
        lines.add("  " + engine + "  " + event.action());
        lines.add("            in " + event.place());
        lines.add("            at " + event.position() + ": " + event.instruction());
    }
}
