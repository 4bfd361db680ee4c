package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.measure.trace.Step.Slot;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.report.ReportData.Recording;
import dev.unstack.verifier.report.ReportData.Shown;
import dev.unstack.verifier.report.Timeline.Moment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the stepper's recording out of two traces, within a budget of bytes. */
final class Recordings {
    private static final int MAX_BYTES = 2_000_000;
    private static final int CALLS_SHOWN = 5;

    private Recordings() {}

    /**
     * Pairs the steps of two traces.
     *
     * @param endsAtDivergence whether both end at the first divergence; what does not fit is then cut from the start
     */
    static Recording of(Trace stack, Trace register, boolean endsAtDivergence) {
        boolean startsTogether = stack.skipped() == 0 && register.skipped() == 0;
        List<Moment> moments = startsTogether
                ? Timeline.forwards(
                        stack.steps(), register.steps(), endsAtDivergence || !(stack.isCut() || register.isCut()))
                : Timeline.backwards(stack.steps(), register.steps());
        ObjectNumbers numbers = new ObjectNumbers(stack.steps(), register.steps(), moments);
        Recording recording = excerpt(stack, register, moments, numbers);
        while (ReportData.sizeOf(recording) > MAX_BYTES) {
            int kept = moments.size() * 2 / 3;
            moments = endsAtDivergence
                    ? moments.subList(moments.size() - kept, moments.size())
                    : moments.subList(0, kept);
            recording = excerpt(stack, register, moments, numbers);
        }
        return recording;
    }

    /** The steps that some moments show, with the moments renumbered to match. */
    private static Recording excerpt(Trace stack, Trace register, List<Moment> moments, ObjectNumbers numbers) {
        if (moments.isEmpty()) {
            return new Recording(0, 0, List.of(), List.of(), List.of());
        }
        int stackStart = Math.max(0, moments.get(0).stack() - 1);
        int registerStart = Math.max(0, moments.get(0).register() - 1);
        Moment last = moments.get(moments.size() - 1);
        return new Recording(
                stack.skipped() + stackStart,
                register.skipped() + registerStart,
                stack.steps().subList(stackStart, last.stack()).stream()
                        .map(step -> shown(step, step.event(), null))
                        .toList(),
                register.steps().subList(registerStart, last.register()).stream()
                        .map(step -> renumbered(step, numbers))
                        .toList(),
                moments.stream()
                        .map(moment -> new Moment(moment.stack() - stackStart, moment.register() - registerStart))
                        .toList());
    }

    private static Shown renumbered(Step step, ObjectNumbers numbers) {
        List<Slot> registers = Objects.requireNonNull(step.registers()).stream()
                .map(slot ->
                        new Slot(slot.index(), slot.place(), slot.name(), slot.type(), numbers.renumber(slot.value())))
                .toList();
        return shown(step, numbers.renumber(step.event()), registers);
    }

    private static Shown shown(Step step, @Nullable String event, @Nullable List<Slot> registers) {
        List<String> calls = step.calls().stream()
                .limit(CALLS_SHOWN)
                .map(call -> call.briefName() + (call.inlined() ? " (inlined)" : ""))
                .toList();
        return new Shown(
                step.thread(),
                step.frame(),
                calls,
                step.method(),
                step.pc(),
                step.calls().get(0).line(),
                step.instruction(),
                event,
                step.locals(),
                step.operands(),
                registers,
                step.resumesWith());
    }
}
