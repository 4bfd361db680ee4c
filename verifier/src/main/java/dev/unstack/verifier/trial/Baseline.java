package dev.unstack.verifier.trial;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.verifier.bytecode.MethodId;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a program does and costs on the stack interpreter.
 *
 * @param entered the methods that ran
 * @param ample a budget that only a run gone astray uses up
 */
public record Baseline(Result result, Set<MethodId> entered, Budget ample) {
    public static Baseline of(Subject subject, Budget limit) {
        Meter meter = new Meter();
        long start = System.nanoTime();
        Result result = OwnMachine.stack().run(subject, limit, meter);
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        return new Baseline(result, meter.entered, result.isComplete() ? Budget.ampleAfter(meter.steps, time) : limit);
    }

    private static final class Meter implements Probe {
        final Set<MethodId> entered = new HashSet<>();
        long steps;

        @Override
        public VmOptions configure(VmOptions options) {
            return options.withCounting(true);
        }

        @Override
        public void inspect(List<Code> executed) {
            for (Code code : executed) {
                entered.add(MethodId.of(code.method.info()));
                for (int index = 0; index < code.instructionCount(); index++) {
                    steps += code.timesExecuted(index);
                }
            }
        }
    }
}
