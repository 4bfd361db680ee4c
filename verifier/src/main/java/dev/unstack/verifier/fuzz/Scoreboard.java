package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.jspecify.annotations.Nullable;

/**
 * What a campaign has come to so far: its counts, the faults that it knows, and whether it goes on. Threads share it.
 */
public final class Scoreboard {
    private final Plan plan;
    private final FindingFolder folder;
    private final boolean failsFast;
    private final long start = System.nanoTime();
    private final Map<String, Long> doubts = new TreeMap<>();
    private final Map<Path, Fault> faults = new LinkedHashMap<>();
    private final List<Summary.Finding> findings = new ArrayList<>();
    private final HashBag<Path> programsByFolder = new HashBag<>();
    private final HashBag<Symptom> unshrunk = new HashBag<>();
    private final Map<Symptom, Set<Path>> foldersBySymptom = new HashMap<>();
    private final TreeMap<Long, Ticket> differing = new TreeMap<>();
    private long programs;
    private volatile @Nullable String stopReason;

    /** With {@code failsFast}, the campaign ends when its first finding is saved. */
    public Scoreboard(Plan plan, FindingFolder folder, boolean failsFast) {
        this.plan = plan;
        this.folder = folder;
        this.failsFast = failsFast;
    }

    Plan plan() {
        return plan;
    }

    public boolean failsFast() {
        return failsFast;
    }

    /** Starts no more programs. A finding that is being shrunk is saved as small as it has become. */
    public synchronized void stop(String reason) {
        stopReason = Objects.requireNonNullElse(stopReason, reason);
    }

    public boolean isStopped() {
        return stopReason != null;
    }

    /** Whether the plan's time has been over for this long. */
    public boolean isLateBy(Duration grace) {
        return elapsed().minus(grace).compareTo(plan.time()) >= 0;
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    public synchronized void count(Ticket program, Judgement judgement) {
        programs++;
        if (judgement.verdict() == Verdict.DIFFER) {
            differing.put(program.number(), program);
        } else if (judgement.verdict() == Verdict.INCONCLUSIVE) {
            doubts.merge(judgement.reason(), 1L, Long::sum);
        }
    }

    /** Counts a program that seemed to differ as inconclusive instead. */
    public synchronized void doubt(Ticket program, String reason) {
        differing.remove(program.number());
        doubts.merge(reason, 1L, Long::sum);
    }

    /** Counts a program that is not shrunk for the first finding that has its symptom. */
    public synchronized void passOver(Symptom symptom) {
        unshrunk.add(symptom);
    }

    public List<EarlierFinding> earlierFindings() {
        return folder.findings();
    }

    /** Takes note of an earlier finding that still stands, so that its fault is not reported again. */
    public synchronized void know(EarlierFinding finding) {
        faults.putIfAbsent(finding.folder(), finding.fault());
        link(finding.fault().symptom(), finding.folder());
    }

    private void link(Symptom symptom, Path finding) {
        foldersBySymptom
                .computeIfAbsent(symptom, unused -> new LinkedHashSet<>())
                .add(finding);
    }

    /** The faults that have been behind a symptom, by the folders of their findings. */
    public synchronized Map<Path, Fault> faultsBehind(Symptom symptom) {
        Map<Path, Fault> behind = new LinkedHashMap<>();
        foldersBySymptom.getOrDefault(symptom, Set.of()).forEach(each -> behind.put(each, faults.get(each)));
        return behind;
    }

    public synchronized void countFor(Path finding) {
        programsByFolder.add(finding);
    }

    /** Counts a program for the finding of its fault, and says whether there is one. */
    public synchronized boolean countIfKnown(Symptom firstSeen, Fault fault) {
        for (Map.Entry<Path, Fault> known : faults.entrySet()) {
            if (known.getValue().isSameAs(fault)) {
                link(firstSeen, known.getKey());
                countFor(known.getKey());
                return true;
            }
        }
        return false;
    }

    public synchronized boolean knows(Fault fault) {
        return faults.values().stream().anyMatch(fault::isSameAs);
    }

    /** Saves a finding unless its fault has one by now, and says whether it did. */
    public synchronized boolean save(Ticket program, Symptom firstSeen, Fault fault, Reproducer reproducer) {
        if (countIfKnown(firstSeen, fault) || (failsFast && !findings.isEmpty())) {
            return false;
        }
        try {
            Path saved = folder.saveGenerated(reproducer, fault, program.seed());
            faults.put(saved, fault);
            findings.add(new Summary.Finding(saved, program, folder.mainClass(), reproducer, 0));
            link(firstSeen, saved);
            link(fault.symptom(), saved);
            countFor(saved);
        } catch (IOException e) {
            throw new UncheckedIOException("a finding cannot be saved: " + e.getMessage(), e);
        }
        if (failsFast) {
            stop("--fail-fast ends it at the first finding");
        }
        return true;
    }

    synchronized Summary summary(@Nullable Coverage coverage) {
        HashBag<Path> counts = HashBag.newBag(programsByFolder);
        foldersBySymptom.forEach((symptom, folders) ->
                counts.addOccurrences(folders.iterator().next(), unshrunk.occurrencesOf(symptom)));
        Map<Path, Integer> known = new TreeMap<>(counts.toMapOfItemToCount());
        findings.forEach(finding -> known.remove(finding.folder()));
        return new Summary(
                programs,
                differing.size(),
                differing.isEmpty() ? null : differing.firstEntry().getValue(),
                new TreeMap<>(doubts),
                elapsed(),
                findings.stream()
                        .map(each -> each.standingFor(counts.occurrencesOf(each.folder())))
                        .toList(),
                known,
                coverage,
                stopReason);
    }
}
