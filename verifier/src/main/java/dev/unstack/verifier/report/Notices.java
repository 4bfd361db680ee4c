package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.measure.DifferentWork;
import dev.unstack.verifier.measure.MethodSelector;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.run.FileEffects;
import dev.unstack.verifier.run.OwnEngine;
import java.util.ArrayList;
import java.util.List;

/** What a reader must know before quoting the figures of a comparison. Every form of report gives it. */
final class Notices {
    private Notices() {}

    /** Whole sentences. */
    static List<String> of(ComparedProgram comparison) {
        List<String> notices = new ArrayList<>();
        Tradeoff tradeoff = comparison.tradeoff().withoutUnfinished();
        MethodSelector within = comparison.options().counting().within();
        if (within != null) {
            notices.add(
                    comparison.missedItsRegion()
                            ? "Nothing is counted: the program never entered " + within.text() + "."
                            : "Only what ran within " + within.text() + " is counted.");
        }
        if (tradeoff.isCounted() && comparison.judgement().verdict() != Verdict.DIFFER) {
            // Passes remove work, and the reference has none.
            List<String> alike = tradeoff.machines().stream()
                    .skip(hasPasses(comparison) ? 1 : 0)
                    .toList();
            DifferentWork.among(alike, tradeoff).ifPresent(notices::add);
        }
        if (!comparison.escapes().isEmpty()) {
            notices.add("The program uses " + FileEffects.describe(comparison.escapes())
                    + ", which no private view of the files covers: what it does that way is done once in each run.");
        }
        return notices;
    }

    private static boolean hasPasses(ComparedProgram comparison) {
        return comparison.judgement().outcomes().keySet().stream()
                .anyMatch(contender -> contender instanceof OwnEngine engine
                        && !engine.passNames().isEmpty());
    }
}
