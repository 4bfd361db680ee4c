package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.Difference;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.compare.diagnose.Divergence;
import dev.unstack.verifier.compare.diagnose.Event;
import dev.unstack.verifier.report.ReportData.Finding;
import dev.unstack.verifier.run.OwnEngine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a difference into words: where the interpreters part, which pass is at fault, and what came of it. */
final class Findings {
    private static final int MAX_LISTING_CHARACTERS = 50_000;

    private Findings() {}

    static List<Finding> of(@Nullable Diagnosis diagnosis, @Nullable Difference difference) {
        List<Finding> findings = new ArrayList<>();
        if (diagnosis != null) {
            if (diagnosis.divergence() != null) {
                findings.add(of(diagnosis.divergence()));
            }
            Culprit culprit = diagnosis.culprit();
            if (culprit != null) {
                findings.add(of(culprit));
            }
            diagnosis.notes().forEach(note -> findings.add(new Finding(note, Map.of(), Map.of())));
        }
        if (difference != null) {
            Map<String, String> values = new LinkedHashMap<>();
            difference.values().forEach((engine, value) -> values.put(engine.description(), value));
            findings.add(new Finding(
                    "the first difference that shows is in the " + difference.place() + ":", values, Map.of()));
        }
        return findings;
    }

    private static Finding of(Divergence divergence) {
        Map<String, String> values = new LinkedHashMap<>();
        values.put(OwnEngine.STACK.description(), describe(divergence.stack()));
        values.put("the register VM", describe(divergence.register()));
        return new Finding(
                "the first call, return, write or throw in which the interpreters differ:", values, Map.of());
    }

    private static Finding of(Culprit culprit) {
        Map<String, String> listings = new LinkedHashMap<>();
        listings.put("IR before " + culprit.pass(), abbreviate(culprit.before()));
        listings.put("IR after " + culprit.pass(), abbreviate(culprit.after()));
        String summary = "the pass at fault is " + culprit.pass() + ", in " + culprit.method() + ".";
        return new Finding(summary, Map.of(), listings);
    }

    private static String abbreviate(String listing) {
        return listing.length() <= MAX_LISTING_CHARACTERS
                ? listing
                : listing.substring(0, MAX_LISTING_CHARACTERS) + "\n[The rest is left out; compare --json has it.]";
    }

    private static String describe(@Nullable Event event) {
        return event == null ? "does nothing more" : event.action() + " in " + event.place();
    }
}
