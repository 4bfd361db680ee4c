package dev.unstack.verifier.compare;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Measurer;
import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.measure.trace.Selection;
import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.measure.trace.Tracer;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.OwnMachine;
import dev.unstack.verifier.trial.Subject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The main class of a child process, in which one of our engines runs the program. */
final class EngineProcess {
    /** An engine that breaks down exits with this, and so differs from those that do not. */
    private static final int ENGINE_FAILED = 70;

    private final EngineRequest request;
    private final Path reportFile;

    /** The program may replace {@code System.err}. */
    private final PrintStream standardError = System.err;

    private EngineProcess(EngineRequest request, Path reportFile) {
        this.request = request;
        this.reportFile = reportFile;
    }

    /** Takes the files of the request, of the report and of the recorded standard input. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        EngineRequest request = Messages.read(Path.of(arguments[0]), EngineRequest.class);
        EngineProcess process = new EngineProcess(request, Path.of(arguments[1]));
        Path input = Path.of(arguments[2]);
        try (ClassPath classes = request.program().openClasses()) {
            switch (request.task()) {
                case RUN, RUN_AND_LIST -> process.run(classes);
                case DIAGNOSE -> process.diagnose(classes, Files.readAllBytes(input));
                case TRACE -> process.trace(classes, Objects.requireNonNull(request.traced()));
                case TIME ->
                    process.report(
                            EngineReport.timed(new TimedRounds(request, classes, Files.readAllBytes(input)).take()));
            }
        } catch (BadInputException e) {
            process.report(EngineReport.refused(String.valueOf(e.getMessage())));
            process.standardError.println(e.getMessage());
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Runs the program as the owner of this process, which ends with it. */
    private void run(ClassPath classes) throws InterruptedException {
        VmOptions options = request.options(classes).owningProcess();
        if (request.engine() != EngineKind.JIT) {
            options = options.withCounting(true)
                    .withStepLimit(request.maxSteps() == 0 ? VmOptions.NO_STEP_LIMIT : request.maxSteps());
        }
        VirtualMachine vm = request.start(options);
        vm.atProcessEnd(() -> reportOn(vm, null));
        Exit stop = Machines.runToTheEnd(vm, request.program());
        Throwable cause = Objects.requireNonNull(stop.cause());
        switch (stop.ending()) {
            case STEP_LIMIT -> reportOn(vm, "reached the limit of " + request.maxSteps() + " steps");
            case REFUSED -> reportOn(vm, "cannot match what the program does: " + cause.getMessage());
            case FAILED, CANCELLED, FINISHED -> standardError.println("unstack: the engine failed: " + cause);
        }
        Runtime.getRuntime().halt(ENGINE_FAILED);
    }

    private void diagnose(ClassPath classes, byte[] input) {
        Program program = request.program();
        Entry entry = new Entry.Main(program.mainClass(), program.arguments());
        Subject subject = new Subject(
                classes,
                entry,
                () -> new ByteArrayInputStream(input),
                program.options().assertions().byDefault(),
                program.options().stackSize());
        JitSettings jit = request.jit();
        OwnMachine suspect = OwnMachine.register(request.translation().toOptions())
                .withCompiler(request.engine() == EngineKind.JIT && jit != null ? jit.toOptions() : null);
        report(EngineReport.diagnosed(Diagnoser.diagnose(subject, suspect)));
    }

    /** The VM does not own the process, so that it hands back its steps however the program ends. */
    private void trace(ClassPath classes, Selection selection) {
        List<Step> steps = new ArrayList<>();
        Tracer tracer = new Tracer(selection, steps::add);
        VirtualMachine vm = request.start(request.options(classes).withObserver(tracer));
        vm.runMain(request.program().mainClass(), request.program().arguments());
        tracer.finish();
        report(EngineReport.traced(new Trace(selection.skip(), steps, tracer.isCut())));
    }

    private void reportOn(VirtualMachine vm, @Nullable String stoppedBecause) {
        boolean counted = vm.options().counts() && stoppedBecause == null;
        Measurement measurement = counted ? Measurer.measure(vm, request.staticMethods()) : Measurement.NONE;
        EngineReport ran = EngineReport.ran(measurement, vm.loaders().escapedClasses(), stoppedBecause);
        boolean lists = counted && request.task() == EngineRequest.Task.RUN_AND_LIST;
        report(lists ? ran.withCode(CodeListing.busiestOf(vm)) : ran);
    }

    private synchronized void report(EngineReport report) {
        try {
            Messages.write(reportFile, report);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
