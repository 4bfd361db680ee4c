package dev.unstack.verifier.fuzz;

import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Runner;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.jspecify.annotations.Nullable;

/**
 * Has each program judged on our engines and the real JVMs, and shrinks and saves one for each fault.
 *
 * <p>Programs show one fault if the same pass changes their result, or if a machine fails on them in the same place.
 * Where there is no such clue, the first few are shrunk, and told apart by the operations that are left.
 */
public final class Triage implements Examiner {
    private static final int SHRUNK_WITHOUT_CLUE = 5;
    private static final Duration TIME_TO_SHRINK = Duration.ofMinutes(1);

    private final Scoreboard board;
    private final Lineup lineup;
    private final Limits givenLimits;
    private final GeneratorOptions generator;
    private final @Nullable Processes realJvms;
    private final Coverage coverage;
    private final List<EarlierFinding> earlier;
    private final HashBag<Symptom> seen = new HashBag<>();

    /** Without processes for other JVMs, this one is the real JVM. */
    public Triage(
            Scoreboard board, Lineup lineup, Limits limits, GeneratorOptions generator, @Nullable Processes realJvms) {
        this.board = board;
        this.lineup = lineup;
        this.givenLimits = limits;
        this.generator = generator;
        this.realJvms = realJvms;
        this.coverage = new Coverage(lineup.pipeline());
        this.earlier = board.earlierFindings();
    }

    static Fault faultOf(Culprit culprit) {
        return Fault.of(new Symptom(Symptom.Kind.CHANGED, "pass " + culprit.pass()));
    }

    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public Coverage coverage() {
        return coverage;
    }

    @Override
    public void examine(List<Ticket> programs) {
        for (Ticket ticket : programs) {
            GeneratedProgram program = GeneratedProgram.of(ticket.seed(), generator);
            Specimen specimen = Specimen.of(program, realJvms);
            Limits limits = Campaign.limitsFor(program, givenLimits);
            Runner runner = Specimen.runnerOf(specimen.classes(), realJvms).watchedBy(coverage);
            Judgement judgement =
                    Judge.judge(runner, lineup.withOneCompiler(ticket.seed()).contenders(), limits);
            board.count(ticket, judgement);
            DifferingPair pair = judgement.differingPair();
            if (pair != null) {
                file(ticket, specimen, judgement, pair, limits);
                if (pair.actual().ending() == Ending.OUT_OF_TIME && pair.suspect() instanceof OwnEngine) {
                    board.stop(pair.suspect().name() + " hangs, and its thread cannot be taken back");
                }
            }
        }
    }

    private void file(Ticket ticket, Specimen specimen, Judgement judgement, DifferingPair pair, Limits limits) {
        Ending ending = pair.actual().ending();
        boolean hasStopped = ending == Ending.FAILED || ending == Ending.OUT_OF_TIME;
        // If only the JIT differs, a pass has most likely just exposed a fault of the compiler.
        boolean isCompiled = pair.suspect() instanceof OwnEngine machine && machine.compiles();
        Culprit culprit = hasStopped || isCompiled ? null : Diagnoser.blame(specimen.runner(), pair.suspect(), limits);
        Symptom symptom = culprit == null
                ? new Symptom(
                        Symptom.of(pair.expected(), pair.actual()).kind(),
                        pair.suspect().name() + " " + pair.actual().summary())
                : faultOf(culprit).symptom();
        boolean hasClue = hasStopped || culprit != null;
        if (!admit(symptom, hasClue ? 1 : SHRUNK_WITHOUT_CLUE)) {
            board.passOver(symptom);
            return;
        }
        earlier.stream()
                .filter(finding -> finding.fault().symptom().equals(symptom) && stillStands(finding, limits))
                .forEach(board::know);
        if (!hasClue || !board.countIfKnown(symptom, Fault.of(symptom))) {
            Instant deadline = Instant.now().plus(TIME_TO_SHRINK);
            BooleanSupplier isLate = () -> board.isStopped() || Instant.now().isAfter(deadline);
            Reproducer reproducer = new Shrinker(lineup, limits, isLate, smaller -> {}).shrink(specimen, judgement);
            board.save(
                    ticket, symptom, hasClue ? Fault.of(symptom) : Fault.of(symptom, reproducer.classes()), reproducer);
        }
    }

    private synchronized boolean admit(Symptom symptom, int limit) {
        return seen.addOccurrences(symptom, 1) <= limit;
    }

    /** A fault that has been mended must not hide the next one in the same pass. */
    private boolean stillStands(EarlierFinding finding, Limits limits) {
        List<Pass> needed = finding.passes().stream()
                .flatMap(name -> lineup.pipeline().passes().stream()
                        .filter(pass -> pass.name().equals(name))
                        .limit(1))
                .toList();
        Runner runner = Specimen.runnerOf(finding.classes(), realJvms);
        return Stream.of(lineup.withPipeline(lineup.pipeline().withPasses(needed)), lineup)
                .anyMatch(each -> Judge.judge(runner, each.contenders(), limits).verdict() == Verdict.DIFFER);
    }
}
