package dev.unstack.verifier;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.measure.MethodSelector;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Views;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program to run on the stack interpreter or the register interpreter, in this process.
 *
 * <p>Each run gets a VM of its own: static fields start anew, what the program prints is captured, and {@code
 * System.exit} ends that VM alone. The program still has the rights of the process. Instances are immutable, and
 * threads may share them.
 */
public final class Guest {
    private final InProcess runner;
    private final Limits limits;
    private final Counting counting;

    private Guest(InProcess runner, Limits limits, Counting counting) {
        this.runner = runner;
        this.limits = limits;
        this.counting = counting;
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
        return new Guest(
                InProcess.of(classes, new Entry.Main(mainClass, List.of(arguments))),
                Limits.NONE,
                Counting.in(Encoding.BYTES));
    }

    /**
     * {@return this program with another standard input}
     *
     * @param text what each run reads, in the default charset
     */
    public Guest withInput(String text) {
        return new Guest(runner.withInput(text.getBytes(Charset.defaultCharset())), limits, counting);
    }

    /**
     * {@return this program with the JDK's Java code executed and counted too} The JDK's caches are those of this
     * process, so a first run that fills them may count more than a later one.
     */
    public Guest withJdk() {
        return new Guest(runner.withJdk(), limits, counting);
    }

    /** {@return this program with its code measured in another encoding than whole bytes} */
    public Guest withEncoding(Encoding other) {
        return new Guest(runner, limits, counting.withEncoding(other));
    }

    /**
     * {@return this program, counted only while a method is on the thread's stack} That method is never inlined.
     *
     * @param method {@code Class.name}. The class needs no package, and a descriptor may follow
     */
    public Guest within(String method) {
        return new Guest(runner, limits, counting.withRegion(new MethodSelector(method)));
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
        return new Guest(runner, new Limits(instructions, time).withTime(time), counting);
    }

    /**
     * {@return a run on the reference stack interpreter}
     *
     * @throws IllegalStateException if the program cannot start, or reaches a limit
     */
    public Run runOnStack() {
        return run(OwnEngine.STACK.counted(counting), null);
    }

    /**
     * {@return a run on the register interpreter} The IR is checked after each pass.
     *
     * @param options the level and the passes
     * @throws IllegalStateException if the program cannot start or reaches a limit, or if a pass fails
     */
    public Run runOnRegisters(TranslationOptions options) {
        return run(Machine.REGISTER, options);
    }

    /**
     * {@return a run on any machine} The IR is checked after each pass.
     *
     * @param options the level and the passes
     * @throws IllegalStateException if the program cannot start or reaches a limit, or if a pass fails
     */
    public Run run(Machine machine, TranslationOptions options) {
        return run(engine(machine, options), null);
    }

    /**
     * {@return a run on any machine, in which a listener is told of each instruction}
     *
     * @throws IllegalStateException also if the listener throws, with that as its cause
     */
    public Run run(Machine machine, TranslationOptions options, InstructionListener listener) {
        return run(engine(machine, options), listener);
    }

    /**
     * {@return what came of a run on each interpreter} A pass that fails, or that sends the program into an endless
     * loop, makes them differ. To explain a difference, the program is run some twenty times more. Each run has
     * a private view of the files, which are compared too, and which end up as the stack interpreter left them.
     *
     * @param options the level and the passes
     * @throws IllegalStateException if nothing can be concluded: on the stack interpreter the program cannot start,
     *     reaches a limit, or does not repeat itself
     */
    public Comparison compare(TranslationOptions options) {
        return compare(options, List.of());
    }

    /**
     * {@return what came of a run on each interpreter and on more machines} See {@link #compare(TranslationOptions)}.
     */
    public Comparison compare(TranslationOptions options, List<Machine> machines) {
        return Views.around(
                isolation -> new Guest(runner.isolatedBy(isolation), limits, counting).judge(options, machines));
    }

    private Comparison judge(TranslationOptions options, List<Machine> machines) {
        List<Contender> contenders = Stream.concat(Stream.of(Machine.STACK, Machine.REGISTER), machines.stream())
                .distinct()
                .<Contender>map(machine -> engine(machine, options))
                .toList();
        Judgement judgement;
        try {
            judgement = Judge.judge(runner, contenders, limits);
        } catch (BadInputException cannotStart) {
            throw new IllegalStateException(cannotStart.getMessage(), cannotStart);
        }
        if (judgement.verdict() == Verdict.INCONCLUSIVE) {
            throw new IllegalStateException(judgement.reason());
        }
        List<String> difference = new ArrayList<>();
        DifferingPair pair = judgement.differingPair();
        if (pair != null) {
            difference.addAll(pair.lines());
            difference.add("");
            difference.addAll(pair.diagnose(runner, limits).lines());
        }
        Map<String, Counts> counts = new HashMap<>();
        judgement
                .outcomes()
                .forEach((contender, outcome) -> counts.put(contender.key(), new Counts(outcome.measurement())));
        return new Comparison(counts, difference);
    }

    /** A pass may be a student's, and what it makes must not damage the heap of the test that grades it. */
    private OwnEngine engine(Machine machine, TranslationOptions options) {
        return (machine.equals(Machine.STACK) ? OwnEngine.STACK : OwnEngine.of(machine, options.withChecks(true)))
                .counted(counting);
    }

    private Run run(OwnEngine engine, @Nullable InstructionListener listener) {
        InstructionProbe probe = new InstructionProbe(counting.encoding(), listener);
        Outcome outcome = runner.watchedBy(probe).run(engine, limits);
        if (!outcome.isComplete()) {
            throw new IllegalStateException(
                    (engine.name() + " " + outcome.summary() + "\n" + outcome.errors()).strip(),
                    probe.listenerFailure());
        }
        return new Run(
                outcome.output().text(),
                outcome.errors().text(),
                outcome.exitStatus(),
                new Counts(outcome.measurement()),
                probe.blocks());
    }
}
