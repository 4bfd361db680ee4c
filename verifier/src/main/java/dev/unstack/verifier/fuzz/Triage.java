package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.compare.Dispute;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Panel;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.compare.diagnose.Diagnoser;
import dev.unstack.verifier.fuzz.Summary.Finding;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.objectweb.asm.Opcodes;

/**
 * Sorts the programs that differ into groups, and shrinks and saves one of each.
 *
 * <p>Programs belong together if the same pass changes their result, or if a machine fails on them in the same place.
 * Where there is no such clue, the first few are shrunk, and belong together if the same opcodes are left.
 */
final class Triage {
    private static final int SHRUNK_WITHOUT_CLUE = 5;
    private static final Duration TIME_TO_SHRINK = Duration.ofMinutes(1);

    private final Panel panel;
    private final Limits limits;
    private final FindingFolder folder;
    private final BooleanSupplier mustStop;
    private final HashBag<String> programsBySymptom = new HashBag<>();
    private final HashBag<String> duplicatesByGroup = new HashBag<>();
    private final Map<String, String> firstGroupBySymptom = new HashMap<>();
    private final Map<String, Finding> findingByGroup = new LinkedHashMap<>();
    private final HashBag<String> unshrunkBySymptom = new HashBag<>();

    Triage(Panel panel, Limits limits, FindingFolder folder, BooleanSupplier mustStop) {
        this.panel = panel;
        this.limits = limits;
        this.folder = folder;
        this.mustStop = mustStop;
    }

    void file(long seed, Specimen specimen, Judgement judgement, Dispute dispute) {
        Ending ending = dispute.actual().ending();
        boolean hasStopped = ending == Ending.FAILED || ending == Ending.OUT_OF_TIME;
        // If only the JIT dissents, a pass has most likely just exposed a fault of the compiler.
        boolean isCompiled = dispute.suspect() instanceof OwnEngine machine && machine.compiles();
        Culprit culprit =
                hasStopped || isCompiled ? null : Diagnoser.blame(specimen.runner(), dispute.suspect(), limits);
        String symptom = culprit == null
                ? dispute.suspect().name() + " " + dispute.actual().summary()
                : culprit.pass();
        boolean hasClue = hasStopped || culprit != null;
        if (admit(symptom, hasClue ? 1 : SHRUNK_WITHOUT_CLUE)) {
            Instant deadline = Instant.now().plus(TIME_TO_SHRINK);
            BooleanSupplier isLate =
                    () -> mustStop.getAsBoolean() || Instant.now().isAfter(deadline);
            Reproducer reproducer = new Shrinker(panel, limits, isLate, smaller -> {}).shrink(specimen, judgement);
            save(symptom, hasClue ? symptom : symptom + opcodesOf(reproducer), seed, reproducer);
        }
    }

    private synchronized boolean admit(String symptom, int limit) {
        if (programsBySymptom.addOccurrences(symptom, 1) > limit) {
            unshrunkBySymptom.add(symptom);
            return false;
        }
        return true;
    }

    private static BitSet opcodesOf(Reproducer reproducer) {
        BitSet opcodes = new BitSet();
        for (MethodInfo method : reproducer.classes().methods()) {
            Bytecode code = method.requireCode();
            for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
                opcodes.set(code.operation(offset));
            }
        }
        // Constants, loads, stores and pops are scaffolding.
        opcodes.clear(Opcodes.NOP, Opcodes.IALOAD);
        opcodes.clear(Opcodes.ISTORE, Opcodes.IASTORE);
        opcodes.clear(Opcodes.POP, Opcodes.DUP_X1);
        return opcodes;
    }

    private synchronized void save(String symptom, String group, long seed, Reproducer reproducer) {
        if (findingByGroup.containsKey(group)) {
            duplicatesByGroup.add(group);
            return;
        }
        try {
            Path saved = folder.saveGenerated(reproducer, seed);
            findingByGroup.put(group, new Finding(saved, seed, reproducer, 1));
            firstGroupBySymptom.putIfAbsent(symptom, group);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** A program that was not shrunk counts for the first finding with its symptom. */
    synchronized List<Finding> findings() {
        HashBag<String> duplicates = HashBag.newBag(duplicatesByGroup);
        firstGroupBySymptom.forEach(
                (symptom, group) -> duplicates.addOccurrences(group, unshrunkBySymptom.occurrencesOf(symptom)));
        return findingByGroup.entrySet().stream()
                .map(entry -> entry.getValue().withDuplicates(duplicates.occurrencesOf(entry.getKey())))
                .toList();
    }
}
