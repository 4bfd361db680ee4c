package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.measure.Counting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The commonest opcodes, or sequences of them, on one machine.
 *
 * @param total the executed instructions, of which each count is a share
 * @param counts the commonest first
 */
record Ranking(Kind kind, String machine, long total, Map<String, Long> counts) {
    private static final int SHOWN = 25;

    /** What is ranked. */
    enum Kind {
        OPCODE("opcode", "byOpcode"),
        SEQUENCE("sequence", "bySequence");

        final String noun;
        final String key;

        Kind(String noun, String key) {
            this.noun = noun;
            this.key = key;
        }
    }

    /** Those that were asked for. */
    static List<Ranking> allOf(ComparedProgram comparison) {
        Counting counting = comparison.options().counting();
        List<Ranking> rankings = new ArrayList<>();
        comparison.tradeoff().withoutUnfinished().byMachine().forEach((machine, measurement) -> {
            long total = measurement.total().instructions();
            if (counting.byOpcode()) {
                rankings.add(new Ranking(Kind.OPCODE, machine, total, measurement.byOpcode()));
            }
            if (counting.sequenceLength() > 0) {
                rankings.add(new Ranking(Kind.SEQUENCE, machine, total, measurement.bySequence()));
            }
        });
        rankings.sort(Comparator.comparing(Ranking::kind));
        return rankings;
    }

    /** The headings and the first rows, for a reader. */
    List<List<String>> cells() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(kind.noun + " on " + machine, "executed", "share"));
        counts.entrySet().stream()
                .limit(SHOWN)
                .forEach(entry -> rows.add(List.of(
                        entry.getKey(),
                        Table.count(entry.getValue()),
                        String.format(Locale.ROOT, "%.1f%%", 100.0 * entry.getValue() / (double) total))));
        if (counts.size() > SHOWN) {
            rows.add(List.of(Table.count(counts.size() - SHOWN) + " more in --json and --csv"));
        }
        return rows;
    }
}
