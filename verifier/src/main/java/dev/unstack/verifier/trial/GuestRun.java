package dev.unstack.verifier.trial;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.trial.Result.Ending;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a program in a VM that is made for it. */
final class GuestRun {
    /** What a called method prints is not compared. Two streams' buffers would outweigh a generated program's VM. */
    private static final PrintStream DISCARDED =
            new PrintStream(OutputStream.nullOutputStream(), false, Charset.defaultCharset()) {
                @Override
                public void close() {
                    /* Other runs use it too. */
                }
            };

    private final Subject subject;
    private final Budget budget;
    private final boolean distrustsCode;
    private final CapturedOutput output = new CapturedOutput();
    private final CapturedOutput errors = new CapturedOutput();
    private volatile @Nullable Result resultOfCall;

    GuestRun(Subject subject, Budget budget, boolean distrustsCode) {
        this.subject = subject;
        this.budget = budget;
        this.distrustsCode = distrustsCode;
    }

    Result on(Engine engine, Probe probe) {
        CompletableFuture<Void> alarm = new CompletableFuture<>();
        try (VirtualMachine vm = new VirtualMachine(probe.configure(options()), engine)) {
            closeWhenLate(vm, alarm);
            Exit exit = start(vm);
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("interrupted while a program was running");
            }
            probe.inspect(vm.executions());
            if (exit.ending() == Exit.Ending.FINISHED) {
                probe.finished(vm);
            }
            List<String> escaped = vm.loaders().escapedClasses();
            return escaped.isEmpty() ? resultOf(exit) : Result.of(Ending.UNSUPPORTED, escaped + " ran on the host");
        } catch (BadInputException e) {
            return new Result(Ending.FAILED, "a refusal to start", "", String.valueOf(e.getMessage()));
        } finally {
            alarm.complete(null);
        }
    }

    /** Completing the alarm calls it off. */
    private void closeWhenLate(VirtualMachine vm, CompletableFuture<Void> alarm) {
        var unused = alarm.orTimeout(budget.time().toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> {
                    vm.close();
                    return null;
                });
    }

    private VmOptions options() {
        return VmOptions.of(subject.classes())
                .withStreams(subject.input().get(), printing(output), printing(errors))
                .withAssertions(subject.assertions())
                .withStackSize(subject.stackSize() == 0 ? VmOptions.DEFAULT_STACK_SIZE : subject.stackSize())
                .withStepLimit(budget.steps() == 0 ? VmOptions.NO_STEP_LIMIT : budget.steps())
                .withUntrustedCode(distrustsCode);
    }

    private PrintStream printing(CapturedOutput stream) {
        return subject.entry() instanceof Entry.Call
                ? DISCARDED
                : new PrintStream(stream, true, Charset.defaultCharset());
    }

    private Exit start(VirtualMachine vm) {
        if (subject.entry() instanceof Entry.Main main) {
            return vm.runMain(main.className(), main.arguments());
        }
        return vm.runAsMain(() -> resultOfCall = GuestCall.make(vm, (Entry.Call) subject.entry()));
    }

    private Result resultOf(Exit exit) {
        return switch (exit.ending()) {
            case FINISHED ->
                resultOfCall != null
                        ? resultOfCall
                        : new Result(Ending.EXITED, String.valueOf(exit.status() & 0xFF), output.text(), errors.text());
            case STEP_LIMIT -> Result.of(Ending.OUT_OF_STEPS, "");
            case CANCELLED -> Result.of(Ending.OUT_OF_TIME, "");
            case REFUSED ->
                Result.of(
                        Ending.UNSUPPORTED,
                        String.valueOf(Objects.requireNonNull(exit.cause()).getMessage()));
            case FAILED -> Result.failed(Objects.requireNonNull(exit.cause()));
        };
    }
}
