package dev.unstack.verifier.grade;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.SideBySide;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * What students are asked for, and how it is marked. A submission gets 0 unless every program does with it what it does
 * on the stack interpreter. Then it gets marks in proportion to what it saves on one program, with 100 at the goal.
 *
 * <p>Each submission is marked in a JVM of its own, with limits on time and memory, and on the same programs. Instances
 * are immutable, and threads may share them.
 */
public final class Assignment {
    /** How many generated programs a submission must get right, unless {@link #withGenerated} says otherwise. */
    public static final int DEFAULT_GENERATED = 2000;

    /** The size of the allocator's machine, unless {@link #withRegisters} says otherwise. */
    public static final int DEFAULT_REGISTERS = 6;

    /** The seconds that one call of a submission may take, unless {@link #withLimits} says otherwise. */
    public static final int DEFAULT_SECONDS = 10;

    /** The heap of a submission's JVM, unless {@link #withLimits} says otherwise. */
    public static final int DEFAULT_MEGABYTES = 512;

    private static final int FEWEST_MEGABYTES = 64;

    private final Rules rules;
    private final Path scored;
    private final List<Path> checked;

    private Assignment(Rules rules, Path scored, List<Path> checked) {
        this.rules = rules;
        this.scored = scored;
        this.checked = checked;
    }

    /**
     * {@return an assignment}
     *
     * @param stage what a submission provides
     * @param program the {@code .java} or {@code .ir} file, or the jar, on which savings are counted. For a front end
     *     it is the source; if that is not Java, a {@code .java} file of the same name says what it must do
     * @param goalPercent the share that must be saved for full marks
     * @throws BadInputException unless the goal is above 0 and at most 100
     */
    public static Assignment of(Stage stage, Path program, double goalPercent) {
        require(goalPercent > 0 && goalPercent <= 100, "the goal must be above 0 and at most 100", goalPercent);
        Rules rules = new Rules(
                stage,
                goalPercent,
                List.of(),
                DEFAULT_REGISTERS,
                DEFAULT_GENERATED,
                TimeUnit.SECONDS.toMillis(DEFAULT_SECONDS),
                DEFAULT_MEGABYTES);
        return new Assignment(rules, program, List.of());
    }

    /**
     * {@return this assignment with more programs that a submission must get right}
     *
     * @param programs files, or folders whose files with the scored program's extension are meant
     */
    public Assignment withPrograms(Path... programs) {
        return new Assignment(
                rules,
                scored,
                Stream.concat(checked.stream(), Stream.of(programs)).toList());
    }

    /** {@return this assignment with only these of a submission's passes, in this order} By default all of them run. */
    public Assignment withPasses(String... names) {
        return with(List.of(names), rules.registers(), rules.generated(), rules.millis(), rules.megabytes());
    }

    /** {@return this assignment with another number of registers for an allocator} */
    public Assignment withRegisters(int registers) {
        Machine.named("register-" + registers);
        return with(rules.passes(), registers, rules.generated(), rules.millis(), rules.megabytes());
    }

    /** {@return this assignment with the generated programs of so many seeds, from 0 up} A front end gets none. */
    public Assignment withGenerated(int count) {
        require(count >= 0, "the number of generated programs must be at least 0", count);
        return with(rules.passes(), rules.registers(), count, rules.millis(), rules.megabytes());
    }

    /**
     * {@return this assignment with other limits}
     *
     * @param time how long one call of the submission may compute or sleep; all calls together may take 12 times that.
     *     Waiting for a processor does not count, so a busy machine gives the same marks
     * @param megabytes the heap of its JVM
     */
    public Assignment withLimits(Duration time, int megabytes) {
        require(time.toMillis() > 0, "the time limit must be above 0", time.toMillis() / 1000.0);
        require(megabytes >= FEWEST_MEGABYTES, "the heap must be at least " + FEWEST_MEGABYTES + " MiB", megabytes);
        return with(rules.passes(), rules.registers(), rules.generated(), time.toMillis(), megabytes);
    }

    private Assignment with(List<String> passes, int registers, int generated, long millis, int megabytes) {
        return new Assignment(
                new Rules(rules.stage(), rules.goal(), passes, registers, generated, millis, megabytes),
                scored,
                checked);
    }

    private static void require(boolean holds, String rule, Number found) {
        if (!holds) {
            throw new BadInputException(rule + ", not " + found);
        }
    }

    /**
     * {@return the grade of one submission}
     *
     * @param submission a plug-in: a jar, or a folder of classes
     * @throws BadInputException if there is no such file, or a program does not compile, end or repeat itself
     */
    public Grade grade(Path submission) {
        return grade(List.of(submission), () -> {}).get(0);
    }

    /**
     * {@return the grades of submissions, in their order} As many are marked at once as there are processors.
     *
     * @param onEach is run whenever one has been marked, on any thread
     * @throws BadInputException if a file is missing, or a program does not compile, end or repeat itself
     */
    public List<Grade> grade(List<Path> submissions, Runnable onEach) {
        for (Path submission : submissions) {
            if (!Files.exists(submission)) {
                throw new BadInputException(submission + ": no such submission");
            }
        }
        try (Marking marking = new Marking(rules)) {
            List<Exercise> exercises = marking.compile(scored, checked);
            return SideBySide.map(submissions, Runtime.getRuntime().availableProcessors(), submission -> {
                Grade grade = marking.mark(submission, exercises);
                onEach.run();
                return grade;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
