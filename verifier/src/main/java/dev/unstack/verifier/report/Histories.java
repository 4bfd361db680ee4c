package dev.unstack.verifier.report;

import dev.unstack.verifier.compare.passes.PassHistory;
import dev.unstack.verifier.report.ReportData.History;
import dev.unstack.verifier.report.ReportData.IrLine;
import dev.unstack.verifier.report.ReportData.IrStage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts a method's way through the passes into the page's form, with what each pass saved at each place. */
final class Histories {
    private final Map<String, Integer> places = new HashMap<>();

    private Histories() {}

    static History of(PassHistory history) {
        return new Histories().convert(history);
    }

    private History convert(PassHistory history) {
        List<IrLine> lines = history.lines().stream()
                .map(line -> new IrLine(Listings.briefly(line.text()), numberOf(line.place())))
                .toList();
        List<IrStage> stages = new ArrayList<>();
        Map<String, Long> before = null;
        for (PassHistory.Stage stage : history.stages()) {
            Map<String, Long> after = stage.executed();
            Long executed = after == null
                    ? null
                    : after.values().stream().mapToLong(Long::longValue).sum();
            stages.add(new IrStage(stage.pass(), stage.lines(), executed, saved(before, after)));
            before = after;
        }
        return new History(lines, stages);
    }

    private @Nullable Integer numberOf(@Nullable String place) {
        return place == null ? null : places.computeIfAbsent(place, unused -> places.size());
    }

    private Map<Integer, Long> saved(@Nullable Map<String, Long> before, @Nullable Map<String, Long> after) {
        Map<Integer, Long> saved = new TreeMap<>();
        if (before != null && after != null) {
            places.forEach((place, number) -> {
                long difference = before.getOrDefault(place, 0L) - after.getOrDefault(place, 0L);
                if (difference != 0) {
                    saved.put(number, difference);
                }
            });
        }
        return saved;
    }
}
