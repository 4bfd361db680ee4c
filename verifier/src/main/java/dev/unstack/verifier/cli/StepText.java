package dev.unstack.verifier.cli;

import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.measure.trace.Step.Slot;
import dev.unstack.verifier.report.Table;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a trace: a line for each step, under a heading whenever the thread or the call stack has changed. */
final class StepText implements Consumer<Step> {
    private static final int INSTRUCTION_WIDTH = 24;

    private final PrintStream out;
    private String heading = "";
    private long frame;

    StepText(PrintStream out) {
        this.out = out;
    }

    @Override
    public void accept(Step step) {
        String calls = callStack(step);
        if (!calls.equals(heading) || step.frame() != frame) {
            out.println(Table.printable(calls));
            heading = calls;
            frame = step.frame();
        }
        StringJoiner line = new StringJoiner("  ");
        line.add(String.format(Locale.ROOT, "%5d  %-" + INSTRUCTION_WIDTH + "s", step.pc(), step.instruction()));
        addSlots(line, "locals", step.locals());
        addSlots(line, "stack", step.operands());
        if (step.registers() != null) {
            line.add(step.registers().stream()
                    .filter(register -> register.type() != null)
                    .map(register -> register.place() + ": " + text(register))
                    .collect(Collectors.joining(", ", "registers [", "]")));
        }
        if (step.event() != null) {
            line.add(step.event());
        }
        out.println(Table.printable(line.toString()));
    }

    private static String callStack(Step step) {
        StringJoiner calls = new StringJoiner(" < ", "[" + step.thread() + "] ", "");
        int frames = 0;
        for (Step.Call call : step.calls()) {
            calls.add(call.briefName() + (call.inlined() ? " (inlined)" : ""));
            frames += call.inlined() ? 0 : 1;
        }
        return calls + (frames < step.depth() ? " < " + (step.depth() - frames) + " more" : "");
    }

    private static void addSlots(StringJoiner line, String title, @Nullable List<Slot> slots) {
        if (slots != null) {
            line.add(slots.stream().map(StepText::text).collect(Collectors.joining(", ", title + " [", "]")));
        }
    }

    private static String text(Slot slot) {
        if (slot.value() == null) {
            return slot.type() == null ? "-" : "^";
        }
        String suffix = "long".equals(slot.type()) ? "L" : "float".equals(slot.type()) ? "f" : "";
        return (slot.name() == null ? "" : slot.name() + "=") + slot.value() + suffix;
    }
}
