package dev.unstack.verifier.measure;

import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.schedule.StackScheduler;
import dev.unstack.verifier.stack.ScheduledMethod;
import dev.unstack.verifier.stack.StackEngine;

/** The machine {@code stack-opt}. It stands outside the stack interpreter's package, which must not know the IR. */
final class SchedulingEngine extends StackEngine {
    private final RegisterEngine registers;

    SchedulingEngine(TranslationOptions options) {
        registers = new RegisterEngine(options);
    }

    @Override
    public ScheduledMethod prepare(GuestMethod method) {
        return new ScheduledMethod(method, StackScheduler.schedule(registers.translate(method)));
    }
}
