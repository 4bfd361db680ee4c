package dev.unstack.verifier.measure;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * One row of a table of totals, which the text and the HTML report share.
 *
 * @param values one for each machine, the reference's first
 * @param isPercentage whether they are shares, which are not set against each other
 */
public record FigureRow(String key, String label, Group group, List<BigDecimal> values, boolean isPercentage) {
    /** The parts of the table, in order. */
    public enum Group {
        TOTALS(""),
        MIX("executed, by kind"),
        FRAMES("frame slots of a method"),
        INITIALISERS("class initialisers");

        private final String heading;

        Group(String heading) {
            this.heading = heading;
        }

        public String heading() {
            return heading;
        }
    }

    /** The whole table of a comparison. */
    public static List<FigureRow> allOf(Tradeoff tradeoff) {
        List<Figures> totals =
                tradeoff.machines().stream().map(tradeoff::figures).toList();
        List<FrameSizes> frames = tradeoff.byMachine().values().stream()
                .map(Measurement::frameSizes)
                .toList();
        List<FigureRow> rows = new ArrayList<>();
        for (Metric metric : Metric.values()) {
            List<Long> values = totals.stream().map(total -> total.get(metric)).toList();
            // The calls into the host stand beside what is not counted.
            if (metric != Metric.HOST_CALLS && (metric != Metric.SPILLS || Collections.max(values) > 0)) {
                rows.add(of(metric, values));
            }
        }
        for (FrameSizes.Statistic statistic : FrameSizes.Statistic.values()) {
            rows.add(of(statistic, frames));
        }
        rows.addAll(of(tradeoff.byMachine().values().stream()
                .map(Measurement::initialisers)
                .toList()));
        return rows;
    }

    /** The rows about class initialisers, or none if the reference has no such code. */
    public static List<FigureRow> of(List<InitialiserShare> shares) {
        if (shares.get(0).instructions() == 0) {
            return List.of();
        }
        return Arrays.stream(InitialiserShare.Part.values())
                .map(part -> new FigureRow(
                        "classInitialisers." + part.key(),
                        part.label(),
                        Group.INITIALISERS,
                        shares.stream().map(share -> share.get(part)).toList(),
                        part.isPercentage()))
                .toList();
    }

    public static FigureRow of(Metric metric, List<Long> values) {
        Group group = metric.isMix() ? Group.MIX : Group.TOTALS;
        return new FigureRow(
                metric.key(),
                metric.label(),
                group,
                values.stream().map(BigDecimal::valueOf).toList(),
                false);
    }

    public static FigureRow of(FrameSizes.Statistic statistic, List<FrameSizes> frames) {
        List<BigDecimal> values =
                frames.stream().map(sizes -> sizes.get(statistic)).toList();
        return new FigureRow(statistic.key(), statistic.label(), Group.FRAMES, values, false);
    }
}
