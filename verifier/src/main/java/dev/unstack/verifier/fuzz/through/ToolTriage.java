package dev.unstack.verifier.fuzz.through;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Coverage;
import dev.unstack.verifier.fuzz.EarlierFinding;
import dev.unstack.verifier.fuzz.Examiner;
import dev.unstack.verifier.fuzz.Scoreboard;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.fuzz.Symptom;
import dev.unstack.verifier.fuzz.Ticket;
import dev.unstack.verifier.fuzz.reduce.BatchReducer;
import dev.unstack.verifier.generate.Feature;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.tool.Batches;
import dev.unstack.verifier.tool.Subject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Sends a campaign's programs through a tool, and shrinks and saves one for each fault.
 *
 * <p>Shrinking is what tells faults apart, and it is dear. So a program with the symptom of a known fault first loses
 * the instructions that this fault needs, and is shrunk only if it still goes wrong. And each time that a symptom
 * leads to a known fault all the same, fewer of its programs are shrunk.
 */
public final class ToolTriage implements Examiner {
    /** The main class of a finding. In a batch, each program has a package of its own. */
    public static final String MAIN_CLASS = "p." + GeneratedProgram.MAIN_CLASS;

    private static final String PACKAGE = "p";
    private static final int FIRST_BATCH = 32;
    private static final int SMALLEST_BATCH = 8;
    private static final int LARGEST_BATCH = 256;
    private static final int MOST_SHRUNK_TOGETHER = 4;
    private static final int MOST_ROUNDS = 50;

    /** What is in hand when a campaign's time is over may take this much longer. */
    private static final Duration GRACE = Duration.ofMinutes(3);

    private final Scoreboard board;
    private final Bench bench;
    private final GeneratorOptions generator;
    private final HashBag<Symptom> inHand = new HashBag<>();
    private final HashBag<Symptom> misses = new HashBag<>();
    private final HashBag<Symptom> passedOver = new HashBag<>();
    private volatile int batchSize = FIRST_BATCH;

    /** A program that goes wrong, and the findings whose faults have been taken out of it. */
    private record Suspect(Ticket ticket, Case shown, Set<Path> ruledOut) {}

    /** Tries the folder's earlier findings on the tool, since only those that still stand may hide a new one. */
    public ToolTriage(Scoreboard board, Bench bench, GeneratorOptions generator) {
        this.board = board;
        this.bench = bench;
        this.generator = forTools(generator);
        List<EarlierFinding> earlier = board.earlierFindings().stream()
                .filter(EarlierFinding::isOfTool)
                .toList();
        List<Subject> subjects = earlier.stream()
                .map(each -> new Subject(each.classes(), each.mainClass()))
                .toList();
        bench.batches().visit(subjects, bench.quick(), (index, versions) -> {
            if (bench.judge(versions).verdict() == Verdict.DIFFER) {
                board.know(earlier.get(index));
            }
            return true;
        });
    }

    /** Leaves out, unless it is asked for, what a tool may rightly change or refuse, and what is slow to shrink. */
    public static GeneratorOptions forTools(GeneratorOptions given) {
        return given.inPackage(PACKAGE)
                .without(Stream.of(Feature.EXCEPTION_DETAILS, Feature.BROKEN_LINKS, Feature.HOT_LOOPS)
                        .filter(feature -> !given.always().contains(feature))
                        .toArray(Feature[]::new));
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public @Nullable Coverage coverage() {
        return null;
    }

    @Override
    public void examine(List<Ticket> tickets) {
        List<Suspect> suspects = judge(tickets);
        long crashes = suspects.stream()
                .filter(each -> each.shown.symptom().kind() == Symptom.Kind.CRASH)
                .count();
        // Each crash costs a batch another run.
        batchSize = Math.max(
                SMALLEST_BATCH,
                Math.min(LARGEST_BATCH, crashes == 0 ? batchSize * 2 : crashes > 2 ? batchSize / 2 : batchSize));
        while (!suspects.isEmpty() && !board.isStopped()) {
            suspects = withoutKnownFaults(suspects);
            suspects.sort(Comparator.comparingInt(
                    each -> each.shown.specimen().classes().byteCount()));
            shrinkAndSave(takeSome(suspects));
        }
        suspects.forEach(each -> board.passOver(each.shown.symptom()));
    }

    private List<Suspect> judge(List<Ticket> tickets) {
        List<Subject> subjects = new ArrayList<>();
        for (Ticket ticket : tickets) {
            GeneratedProgram program =
                    GeneratedProgram.of(ticket.seed(), generator.inPackage(Batches.packageOf(subjects.size())));
            subjects.add(new Subject(new ClassFiles(program.classes()), program.mainClass()));
        }
        List<Suspect> suspects = new ArrayList<>();
        bench.batches().visit(subjects, bench.quick(), (index, versions) -> {
            Ticket ticket = tickets.get(index);
            Judgement judgement = bench.judge(versions);
            board.count(ticket, judgement);
            DifferingPair pair = judgement.differingPair();
            if (pair != null) {
                GeneratedProgram program = GeneratedProgram.of(ticket.seed(), generator);
                Limits limits = Campaign.limitsFor(program, bench.limits());
                Case shown = Case.of(specimenOf(new ClassFiles(program.classes())), versions, pair, limits, false);
                suspects.add(new Suspect(ticket, shown, Set.of()));
            }
            return !board.isLateBy(GRACE);
        });
        return suspects;
    }

    private static Specimen specimenOf(ClassFiles classes) {
        Entry main = new Entry.Main(MAIN_CLASS, List.of());
        return new Specimen(classes, MAIN_CLASS, version -> InProcess.of(version, main), method -> true);
    }

    /** The suspects that still go wrong when the known faults of their symptoms can no longer act. */
    private List<Suspect> withoutKnownFaults(List<Suspect> suspects) {
        List<Suspect> remaining = new ArrayList<>();
        List<Suspect> altered = new ArrayList<>();
        for (Suspect suspect : suspects) {
            Suspect without = withoutKnownFaults(suspect);
            (without == null ? remaining : altered).add(without == null ? suspect : without);
        }
        List<Subject> subjects = altered.stream()
                .map(each -> each.shown.subjectOf(each.shown.specimen().classes()))
                .toList();
        bench.batches().visit(subjects, bench.quick(), (index, versions) -> {
            Suspect suspect = altered.get(index);
            if (suspect.shown.isShownBy(versions, suspect.shown.limits())) {
                remaining.add(suspect);
            } else {
                board.countFor(suspect.ruledOut.iterator().next());
            }
            return true;
        });
        return remaining;
    }

    private @Nullable Suspect withoutKnownFaults(Suspect suspect) {
        Case shown = suspect.shown;
        ClassFiles classes = shown.specimen().classes();
        Set<Path> ruledOut = new LinkedHashSet<>();
        List<Predicate<AbstractInsnNode>> triggers = new ArrayList<>();
        board.faultsBehind(shown.symptom()).forEach((finding, fault) -> {
            if (!suspect.ruledOut.contains(finding) && shown.symptom().kind() != Symptom.Kind.CRASH) {
                fault.triggerIn(classes).ifPresent(trigger -> {
                    triggers.add(trigger);
                    ruledOut.add(finding);
                });
            }
        });
        ClassFiles without = triggers.stream()
                .reduce(Predicate::or)
                .map(any -> BatchReducer.without(any, classes))
                .orElse(null);
        if (without == null
                || !specimenOf(without)
                        .runner()
                        .run(OwnEngine.STACK, shown.limits())
                        .isComplete()) {
            return null;
        }
        ruledOut.addAll(suspect.ruledOut);
        Case altered =
                new Case(specimenOf(without), shown.symptom(), shown.witness(), shown.limits(), shown.showsPlainly());
        return new Suspect(suspect.ticket, altered, ruledOut);
    }

    /** Takes from the list those to shrink now, one of each symptom, and drops those that are never to be shrunk. */
    private synchronized List<Suspect> takeSome(List<Suspect> suspects) {
        Map<Symptom, Suspect> taken = new LinkedHashMap<>();
        int most = board.failsFast() ? 1 : MOST_SHRUNK_TOGETHER;
        for (Iterator<Suspect> each = suspects.iterator(); each.hasNext() && taken.size() < most; ) {
            Suspect suspect = each.next();
            Symptom symptom = suspect.shown.symptom();
            if (!taken.containsKey(symptom)) {
                each.remove();
                if (isWorthShrinking(symptom)) {
                    taken.put(symptom, suspect);
                    inHand.add(symptom);
                    passedOver.removeOccurrences(symptom, Integer.MAX_VALUE);
                } else {
                    passedOver.add(symptom);
                    board.passOver(symptom);
                }
            }
        }
        return List.copyOf(taken.values());
    }

    private boolean isWorthShrinking(Symptom symptom) {
        boolean isNew = !inHand.contains(symptom) && board.faultsBehind(symptom).isEmpty();
        if (!isNew && (symptom.kind() == Symptom.Kind.CRASH || board.isLateBy(Duration.ZERO))) {
            return false;
        }
        return passedOver.occurrencesOf(symptom) + 1 >= Math.pow(3, misses.occurrencesOf(symptom));
    }

    private void shrinkAndSave(List<Suspect> suspects) {
        ToolShrinker shrinker =
                new ToolShrinker(bench, () -> board.isStopped() || board.isLateBy(GRACE), smaller -> {});
        List<ToolShrinker.Shrinking> all = new ArrayList<>();
        for (Suspect suspect : suspects) {
            ToolShrinker.Shrinking shrinking = shrinker.start(suspect.shown, MOST_ROUNDS);
            shrinking.suggest(DirectPrinting.of(suspect.shown.specimen().classes(), MAIN_CLASS));
            all.add(shrinking);
        }
        shrinker.shrinkInBatches(all);
        for (int index = 0; index < all.size(); index++) {
            Symptom symptom = suspects.get(index).shown.symptom();
            boolean isNew = save(suspects.get(index), all.get(index).history());
            synchronized (this) {
                inHand.remove(symptom);
                misses.addOccurrences(symptom, isNew ? 0 : 1);
            }
        }
    }

    /** Says whether the program has shown a fault that was not known. */
    private boolean save(Suspect suspect, List<ClassFiles> history) {
        Symptom symptom = suspect.shown.symptom();
        Optional<Bench.Confirmed> confirmed = bench.confirm(suspect.shown, history, fault -> !board.knows(fault));
        if (confirmed.isEmpty()) {
            board.doubt(suspect.ticket, "it differs in a batch, but not when it goes through the tool alone");
            return false;
        }
        return board.save(
                suspect.ticket,
                symptom,
                confirmed.get().fault(),
                confirmed.get().reproducer());
    }
}
