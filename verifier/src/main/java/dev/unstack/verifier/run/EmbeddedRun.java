package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.run.conditions.Levelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run in a VM that shares this process. */
final class EmbeddedRun {
    /** What a called method prints is not compared. Two streams' buffers would outweigh a generated program's VM. */
    private static final PrintStream DISCARDED =
            new PrintStream(OutputStream.nullOutputStream(), false, Charset.defaultCharset()) {
                @Override
                public void close() {
                    /* Other runs use it too. */
                }
            };

    private final InProcess runner;
    private final Probe probe;
    private final RunningPasses passes;
    private final Execution execution;
    private final Limits limits;
    private volatile @Nullable Outcome outcomeOfCall;

    EmbeddedRun(InProcess runner, OwnEngine engine, Limits limits) {
        this.runner = runner;
        this.probe = runner.probe().watches(engine) ? runner.probe() : Probe.NONE;
        TranslationOptions pipeline = probe.configure(engine.pipeline());
        this.passes = new RunningPasses(pipeline.listener());
        this.execution = new Execution(
                engine.withPipeline(pipeline.checksEachPass() ? pipeline.withListener(passes) : pipeline), limits);
        this.limits = limits;
    }

    Outcome run() {
        if (runner.entry() instanceof Entry.Call) {
            return runWith(DISCARDED, DISCARDED);
        }
        Capture output = new Capture("output", null);
        Capture errors = new Capture("errors", null);
        Outcome outcome;
        try (PrintStream out = printingTo(output);
                PrintStream err = printingTo(errors)) {
            outcome = runWith(out, err);
        }
        return outcome.isComplete() ? outcome.printing(output.output(), errors.output()) : outcome;
    }

    private PrintStream printingTo(Capture capture) {
        return new PrintStream(Blanking.of(runner.ignored(), capture), true, Charset.defaultCharset());
    }

    private Outcome runWith(PrintStream out, PrintStream err) {
        CompletableFuture<Void> alarm = new CompletableFuture<>();
        Properties properties = System.getProperties();
        try (InputStream in = runner.input().get();
                VirtualMachine vm =
                        execution.newVm(probe.configure(runner.vmOptions().withStreams(in, out, err)))) {
            if (runner.hasProcess()) {
                // The JDK's own code prints to these, and a program may leave anything in the properties.
                System.setOut(out);
                System.setErr(err);
                System.setProperties((Properties) properties.clone());
                Levelling.restart();
            }
            closeWhenLate(vm, alarm);
            return outcomeOf(vm, start(vm));
        } catch (BadInputException e) {
            return Execution.notStarted(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            alarm.complete(null);
            passes.stop();
            if (runner.hasProcess()) {
                System.setProperties(properties);
            }
        }
    }

    /** Completing the alarm calls it off. */
    private void closeWhenLate(VirtualMachine vm, CompletableFuture<Void> alarm) {
        var unused = alarm.orTimeout(limits.time().toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> {
                    vm.close();
                    return null;
                });
    }

    private Exit start(VirtualMachine vm) {
        if (runner.entry() instanceof Entry.Main main) {
            return vm.runMain(main.className(), main.arguments());
        }
        return vm.runAsMain(() -> outcomeOfCall = GuestCall.make(vm, (Entry.Call) runner.entry()));
    }

    private Outcome outcomeOf(VirtualMachine vm, Exit exit) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted while a program was running");
        }
        probe.inspect(vm.executions());
        return exit.ending() == Exit.Ending.FINISHED
                ? execution.finished(
                        vm, Objects.requireNonNullElseGet(outcomeOfCall, () -> Outcome.exited(exit.status() & 0xFF)))
                : execution.stopped(exit);
    }
}
