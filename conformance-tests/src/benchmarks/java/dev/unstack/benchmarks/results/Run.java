package dev.unstack.benchmarks.results;

import dev.unstack.translator.code.Level;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.MethodMeasurement;
import dev.unstack.verifier.measure.Metric;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVRecord;

/**
 * What one workload came to on one machine: a line of docs/results.csv.
 *
 * @param jdk the feature version of the JDK that it ran on
 * @param methods how many were entered
 * @param frameSlots the sum of their frame sizes
 */
record Run(
        int jdk,
        String workload,
        Level level,
        String machine,
        long methods,
        long frameSlots,
        Map<Metric, Long> figures) {
    static Run of(String workload, Level level, String machine, Measurement measurement) {
        Map<Metric, Long> figures = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            figures.put(metric, measurement.total().get(metric));
        }
        var frames = measurement.methods().stream()
                .filter(method -> method.entries() > 0)
                .mapToInt(MethodMeasurement::frameSize)
                .summaryStatistics();
        return new Run(
                Runtime.version().feature(), workload, level, machine, frames.getCount(), frames.getSum(), figures);
    }

    static Run parse(CSVRecord line) {
        Map<Metric, Long> figures = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            if (line.isMapped(metric.key())) {
                figures.put(metric, Long.parseLong(line.get(metric.key())));
            }
        }
        return new Run(
                Integer.parseInt(line.get("jdk")),
                line.get("workload"),
                Level.valueOf(line.get("level")),
                line.get("machine"),
                Long.parseLong(line.get("methods")),
                Long.parseLong(line.get("frameSlots")),
                figures);
    }

    static List<String> headings() {
        List<String> headings =
                new ArrayList<>(List.of("jdk", "workload", "level", "machine", "methods", "frameSlots"));
        for (Metric metric : Metric.values()) {
            headings.add(metric.key());
        }
        return headings;
    }

    List<Object> cells() {
        List<Object> cells = new ArrayList<>(List.of(jdk, workload, level, machine, methods, frameSlots));
        cells.addAll(figures.values());
        return cells;
    }

    double get(Metric metric) {
        return figures.get(metric);
    }
}
