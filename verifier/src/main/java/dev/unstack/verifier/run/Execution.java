package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.jit.CompileFailure;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.measure.Measurer;
import dev.unstack.verifier.measure.MethodSelector;
import dev.unstack.verifier.measure.trace.CodeListing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of our engines at work on a program: the VM that it is given, and what is read from that VM afterwards. */
final class Execution {
    private final OwnEngine contender;
    private final Limits limits;
    private final Engine engine;
    private final @Nullable MethodSelector region;

    Execution(OwnEngine contender, Limits limits) {
        this.contender = contender;
        this.limits = limits;
        Counting counting = contender.counting();
        this.region = counting == null ? null : counting.within();
        this.engine = (region == null
                        ? contender
                        : contender.withPipeline(contender.pipeline().neverInlining(region)))
                .newEngine();
    }

    VirtualMachine newVm(VmOptions options) {
        return new VirtualMachine(
                options.withCounting(options.counts() || contender.counting() != null)
                        .withCountedRegion(region)
                        .withJdk(options.executesJdk() && !contender.compiles())
                        .withStepLimit(limits.steps())
                        .withUntrustedCode(contender.pipeline().checksEachPass()),
                engine);
    }

    /** The outcome of a program that ran to its end, unless the VM has reason to doubt it. */
    Outcome finished(VirtualMachine vm, Outcome outcome) {
        List<String> escaped = vm.loaders().escapedClasses();
        if (!escaped.isEmpty()) {
            return Outcome.of(
                    Ending.UNSUPPORTED, "guest code escaped and ran on the host: " + String.join(", ", escaped));
        }
        // A method that crashes the compiler stays interpreted, so the program's own result would hide the fault.
        for (CompileFailure failure :
                engine instanceof MixedEngine mixed ? mixed.failures() : List.<CompileFailure>of()) {
            if (failure.isFault()) {
                return Outcome.failed(failure.cause());
            }
        }
        Counting counting = contender.counting();
        return counting == null
                ? outcome
                : outcome.measuring(
                        Measurer.measure(vm, counting), contender.listsCode() ? CodeListing.busiestOf(vm) : List.of());
    }

    /** The outcome of a program that the VM stopped. */
    Outcome stopped(Exit exit) {
        return switch (exit.ending()) {
            case STEP_LIMIT -> Outcome.of(Ending.OUT_OF_STEPS, String.valueOf(limits.steps()));
            case CANCELLED -> Outcome.outOfTime(limits.time());
            case REFUSED ->
                Outcome.of(
                        Ending.UNSUPPORTED,
                        "it cannot match what the program does: "
                                + Objects.requireNonNull(exit.cause()).getMessage());
            case FAILED, FINISHED -> Outcome.failed(Objects.requireNonNull(exit.cause()));
        };
    }

    static Outcome notStarted(BadInputException refusal) {
        return Outcome.of(Ending.NOT_STARTED, String.valueOf(refusal.getMessage()));
    }
}
