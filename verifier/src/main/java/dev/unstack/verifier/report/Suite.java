package dev.unstack.verifier.report;

import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The comparisons of many programs, with their means.
 *
 * @param options those that all programs share
 */
public record Suite(ComparisonOptions options, Shard shard, List<Row> rows) {
    /** The figures that the tables set against the stack machine's. */
    static final List<Metric> COMPARED = List.of(
            Metric.INSTRUCTIONS,
            Metric.DISPATCHES,
            Metric.STATIC_INSTRUCTIONS,
            Metric.CODE_BYTES,
            Metric.FETCHED_BYTES,
            Metric.FRAME_READS,
            Metric.FRAME_WRITES);

    /**
     * One program.
     *
     * @param comparison null if it could not be run
     * @param failure why it could not, or has no figures that were asked for; or else null
     */
    public record Row(
            String name,
            Provenance provenance,
            @Nullable ComparedProgram comparison,
            @Nullable String failure) {
        public Verdict verdict() {
            return comparison == null
                    ? Verdict.INCONCLUSIVE
                    : comparison.judgement().verdict();
        }

        String reason() {
            return comparison == null
                    ? String.valueOf(failure)
                    : comparison.judgement().reason();
        }

        /** What it came to on a machine, if both that and the reference ran it to its end. */
        Optional<Measurement> on(String machine) {
            return Optional.ofNullable(comparison)
                    .map(ComparedProgram::tradeoff)
                    .filter(tradeoff -> tradeoff.hasFinished(Machine.STACK.name()) && tradeoff.hasFinished(machine))
                    .map(tradeoff -> tradeoff.on(machine));
        }

        /** A machine's figure divided by the stack machine's. */
        OptionalDouble ratio(String machine, Metric metric) {
            long reference = on(Machine.STACK.name())
                    .map(stack -> stack.total().get(metric))
                    .orElse(0L);
            Optional<Measurement> other = on(machine);
            return reference == 0 || other.isEmpty()
                    ? OptionalDouble.empty()
                    : OptionalDouble.of((double) other.get().total().get(metric) / (double) reference);
        }

        /** A program that fails on every engine alike has figures too, but not those of its work. */
        boolean isInMeans() {
            return comparison != null
                    && verdict() == Verdict.AGREE
                    && comparison.tradeoff().isCounted()
                    && comparison.judgement().reference().exitStatus() == 0;
        }

        /** Sentences about its figures, or the lack of them. */
        List<String> notices() {
            List<String> notices = new ArrayList<>();
            if (comparison == null || verdict() != Verdict.AGREE) {
                notices.add("Left out of the means: " + reason() + ".");
            } else if (comparison.judgement().reference().exitStatus() != 0) {
                notices.add("Left out of the means: it ends with "
                        + ComparisonText.ending(comparison.judgement().reference()));
            }
            if (comparison != null) {
                notices.addAll(Notices.of(comparison));
            }
            return notices;
        }
    }

    /** The ways to average ratios. Each program weighs the same. */
    enum Mean {
        ARITHMETIC("arithmetic", "mean"),
        GEOMETRIC("geometric", "geometric mean");

        final String key;
        final String label;

        Mean(String key, String label) {
            this.key = key;
            this.label = label;
        }
    }

    String level() {
        return options.translation().label();
    }

    /** Every machine but the reference. */
    List<String> machines() {
        return Stream.concat(Stream.of(Machine.REGISTER), options.machines().stream())
                .map(Machine::name)
                .toList();
    }

    long rowsInMeans() {
        return rows.stream().filter(Row::isInMeans).count();
    }

    OptionalDouble mean(Mean mean, String machine, Metric metric) {
        DoubleStream ratios =
                rows.stream().filter(Row::isInMeans).flatMapToDouble(row -> row.ratio(machine, metric).stream());
        return mean == Mean.ARITHMETIC
                ? ratios.average()
                : ratios.map(Math::log).average().stream().map(Math::exp).findAny();
    }
}
