package dev.unstack.verifier;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Measurer;
import dev.unstack.verifier.measure.MethodName;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.OwnMachine;
import dev.unstack.verifier.trial.Probe;
import dev.unstack.verifier.trial.Result;
import dev.unstack.verifier.trial.Subject;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A program to run on the stack interpreter or the register interpreter, in this process.
 *
 * <p>Each run gets a VM of its own: static fields start anew, what the program prints is captured, and {@code
 * System.exit} ends that VM alone. The program still has the rights of the process. Instances are immutable, and
 * threads may share them.
 */
public final class Guest {
    private final Subject subject;
    private final Budget budget;

    private Guest(Subject subject, Budget budget) {
        this.subject = subject;
        this.budget = budget;
    }

    /**
     * {@return a program with an empty standard input and no limit}
     *
     * @param classes its class files, such as {@link dev.unstack.translator.Classes}. They must stay open while it runs
     * @param mainClass the binary name of the class that has its {@code main} method
     * @param arguments what {@code main} is given
     * @throws BadInputException if there is no such class
     */
    public static Guest of(ClassSource classes, String mainClass, String... arguments) {
        if (classes.read(mainClass.replace('.', '/')) == null) {
            throw new BadInputException("cannot find class " + mainClass);
        }
        return new Guest(Subject.of(classes, new Entry.Main(mainClass, List.of(arguments))), Budget.UNLIMITED);
    }

    /**
     * {@return this program with another standard input}
     *
     * @param text what each run reads, in the default charset
     */
    public Guest withInput(String text) {
        byte[] bytes = text.getBytes(Charset.defaultCharset());
        return new Guest(
                new Subject(
                        subject.classes(),
                        subject.entry(),
                        () -> new ByteArrayInputStream(bytes),
                        subject.assertions(),
                        subject.stackSize()),
                budget);
    }

    /**
     * {@return this program with limits on each run}
     *
     * @param instructions how many it may execute, on all its threads together
     * @param time how long it may take
     * @throws IllegalArgumentException unless both are positive
     */
    public Guest withLimits(long instructions, Duration time) {
        if (instructions <= 0 || time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException("limits must be positive, not " + instructions + " and " + time);
        }
        return new Guest(subject, new Budget(instructions, time));
    }

    /**
     * {@return a run on the reference stack interpreter}
     *
     * @throws IllegalStateException if the program cannot start, or reaches a limit
     */
    public Run runOnStack() {
        return run(OwnMachine.stack());
    }

    /**
     * {@return a run on the register interpreter} The IR is checked after each pass.
     *
     * @param options the level and the passes
     * @throws IllegalStateException if the program cannot start or reaches a limit, or if a pass fails
     */
    public Run runOnRegisters(TranslationOptions options) {
        return run(registerMachine(options));
    }

    /**
     * {@return what came of a run on each interpreter} A pass that fails, or that sends the program into an endless
     * loop, makes them differ. To explain a difference, the program is run some twenty times more.
     *
     * @param options the level and the passes
     * @throws IllegalStateException if nothing can be concluded: on the stack interpreter the program cannot start,
     *     reaches a limit, or does not repeat itself
     */
    public Comparison compare(TranslationOptions options) {
        Counter onStack = new Counter(List.of());
        long start = System.nanoTime();
        Result expected = runToItsEnd(OwnMachine.stack(), onStack);
        Budget ample = Budget.ampleAfter(onStack.counts().instructions(), Duration.ofNanos(System.nanoTime() - start));

        OwnMachine machine = registerMachine(options);
        Counter onRegisters = new Counter(onStack.measurement.names());
        Result actual = machine.run(subject, ample, onRegisters);
        List<String> difference = actual.equals(expected)
                ? List.of()
                : explain(new Dispute(OwnMachine.stack(), expected, machine, actual), ample);

        Tradeoff tradeoff = Tradeoff.of(onStack.measurement, onRegisters.measurement);
        Counts stack = actual.isComplete() ? new Counts(tradeoff.stack(), onStack.measurement) : onStack.counts();
        return new Comparison(stack, new Counts(tradeoff.register(), onRegisters.measurement), difference);
    }

    private List<String> explain(Dispute dispute, Budget ample) {
        if (!dispute.reference().run(subject, ample).equals(dispute.expected())) {
            throw new IllegalStateException("the program disagrees with itself from run to run");
        }
        List<String> lines = new ArrayList<>(dispute.lines());
        lines.addAll(dispute.actual().stackTrace());
        lines.add("");
        lines.addAll(Diagnoser.diagnose(subject, dispute, ample).lines());
        return lines;
    }

    /** A pass may be a student's, and what it makes must not damage the heap of the test that grades it. */
    private static OwnMachine registerMachine(TranslationOptions options) {
        return OwnMachine.register(options.withChecks(true));
    }

    private Run run(OwnMachine machine) {
        Counter counter = new Counter(List.of());
        Result result = runToItsEnd(machine, counter);
        return new Run(result.output(), result.errors(), Integer.parseInt(result.detail()), counter.counts());
    }

    private Result runToItsEnd(OwnMachine machine, Counter counter) {
        Result result = machine.run(subject, budget, counter);
        if (!result.isComplete()) {
            throw new IllegalStateException((machine.name() + " " + result.summary() + "\n" + result.errors()).strip());
        }
        return result;
    }

    private static final class Counter implements Probe {
        private final List<MethodName> alsoWanted;
        Measurement measurement = Measurement.NONE;

        Counter(List<MethodName> alsoWanted) {
            this.alsoWanted = alsoWanted;
        }

        @Override
        public VmOptions configure(VmOptions options) {
            return options.withCounting(true);
        }

        @Override
        public void finished(VirtualMachine vm) {
            measurement = Measurer.measure(vm, alsoWanted);
        }

        Counts counts() {
            return Counts.sumOf(measurement);
        }
    }
}
