package dev.unstack.benchmarks;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.compare.Comparer;
import dev.unstack.verifier.compare.Comparison;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.TranslationSettings;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures of every workload at every level. */
record Results(Map<String, Map<Level, Tradeoff>> byWorkload) {
    /** Figures count only from a run on which the engines agree. */
    static Results measure(List<String> workloads) {
        Map<String, Map<Level, Tradeoff>> results = new LinkedHashMap<>();
        for (String name : workloads) {
            Program program = Program.of(ClassPath.expand(Workloads.CLASS_PATH), name, "1");
            for (Level level : Level.values()) {
                Comparison comparison = Comparer.compare(
                        program, ComparisonOptions.DEFAULT.withTranslation(TranslationSettings.at(level)));
                System.err.println(name + " " + level.flag() + ": " + comparison.verdict());
                if (comparison.verdict() != Verdict.AGREE) {
                    throw new IllegalStateException(name + " at " + level.flag() + ": " + comparison.reason());
                }
                results.computeIfAbsent(name, unused -> new EnumMap<>(Level.class))
                        .put(level, comparison.tradeoff());
            }
        }
        return new Results(results);
    }

    /** From the stack machine to the register machine, in percent. */
    double change(String workload, Level level, Metric metric) {
        Tradeoff tradeoff = byWorkload.get(workload).get(level);
        return 100.0 * tradeoff.register().get(metric) / tradeoff.stack().get(metric) - 100;
    }

    double meanChange(Level level, Metric metric) {
        return byWorkload.keySet().stream()
                .mapToDouble(name -> change(name, level, metric))
                .average()
                .orElseThrow();
    }

    long bytecodes(String workload) {
        return byWorkload.get(workload).get(Level.O1).stack().instructions();
    }

    /** The instructions of one kind that the stack machine executes, for every 100 of any kind. */
    double meanStackShare(Metric kind) {
        return byWorkload.values().stream()
                .map(levels -> levels.get(Level.O1).stack())
                .mapToDouble(stack -> 100.0 * stack.get(kind) / stack.instructions())
                .average()
                .orElseThrow();
    }

    /** The instructions of one kind that the register machine executes, for every 100 bytecodes of any kind. */
    double meanRegisterShare(Level level, Metric kind) {
        return byWorkload.values().stream()
                .map(levels -> levels.get(level))
                .mapToDouble(
                        both -> 100.0 * both.register().get(kind) / both.stack().instructions())
                .average()
                .orElseThrow();
    }
}
