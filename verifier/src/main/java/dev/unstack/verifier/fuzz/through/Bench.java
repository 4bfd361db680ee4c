package dev.unstack.verifier.fuzz.through;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.fuzz.Fault;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.fuzz.Symptom;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.tool.Batches;
import dev.unstack.verifier.tool.Jars;
import dev.unstack.verifier.tool.Launcher;
import dev.unstack.verifier.tool.Versions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/**
 * A tool, and the ways to run programs before and after it.
 *
 * @param quick for thousands of runs
 * @param plain for the runs that a finding rests on
 * @param base the contender whose word counts
 * @param limits those that the user has set
 * @param isGenerated whether the programs are generated, and so never disagree with themselves
 */
public record Bench(
        Batches batches, Launcher quick, Launcher plain, Contender base, Limits limits, boolean isGenerated) {
    public Judgement judge(Versions versions) {
        List<Contender> contenders = Versions.contenders(base);
        return isGenerated
                ? Judge.atFaceValue(versions, contenders, limits)
                : Judge.judge(versions, contenders, limits);
    }

    /**
     * Sends a shrunk program through the tool alone, since a tool may treat it otherwise among others. Failing that, it
     * goes back to larger versions. Gives nothing if none of them differs.
     *
     * @param history the versions that shrinking went through, from the original
     * @param isWorthExplaining whether a diagnosis is wanted for this fault
     */
    public Optional<Confirmed> confirm(Case given, List<ClassFiles> history, Predicate<Fault> isWorthExplaining) {
        int last = history.size() - 1;
        return IntStream.of(last, last * 3 / 4, last / 2, 0)
                .distinct()
                .mapToObj(history::get)
                .flatMap(classes -> batches
                        .alone(
                                given.subjectOf(classes),
                                plain,
                                versions -> confirm(given, classes, versions, isWorthExplaining))
                        .stream())
                .findFirst();
    }

    /** A program that differs when the tool is given it alone. */
    public record Confirmed(Reproducer reproducer, Fault fault) {}

    private Optional<Confirmed> confirm(
            Case given, ClassFiles classes, Versions versions, Predicate<Fault> isWorthExplaining) {
        Judgement judgement = judge(versions);
        DifferingPair pair = judgement.differingPair();
        if (pair == null) {
            return Optional.empty();
        }
        Map<String, byte[]> after = new TreeMap<>();
        versions.afterPath().forEach(path -> after.putAll(Uncheck.apply(Jars::read, path)));
        Fault fault = Fault.of(Symptom.of(pair.expected(), pair.actual()), classes, Jars.classesAmong(after));
        Diagnosis diagnosis = isWorthExplaining.test(fault)
                ? pair.diagnose(judgement.conditioned(versions), given.limits())
                : Diagnosis.none("It shows a fault that has a finding.");
        int size = given.specimen().classes().instructionCount();
        return Optional.of(
                new Confirmed(new Reproducer(classes, pair, judgement.groups(), diagnosis, size, after), fault));
    }
}
