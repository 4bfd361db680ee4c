package dev.unstack.verifier.measure;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * One row of a table of totals, which the text and the HTML report share.
 *
 * @param values one for each machine, the reference's first
 */
public record FigureRow(String key, String label, Group group, List<BigDecimal> values) {
    /** The parts of the table, in order. */
    public enum Group {
        TOTALS(""),
        MIX("executed, by kind"),
        FRAMES("frame slots of a method");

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
        return Stream.concat(
                        Arrays.stream(Metric.values())
                                .map(metric -> of(
                                        metric,
                                        totals.stream()
                                                .map(total -> total.get(metric))
                                                .toList())),
                        Arrays.stream(FrameSizes.Statistic.values()).map(statistic -> of(statistic, frames)))
                .toList();
    }

    public static FigureRow of(Metric metric, List<Long> values) {
        Group group = metric.isMix() ? Group.MIX : Group.TOTALS;
        return new FigureRow(
                metric.key(),
                metric.label(),
                group,
                values.stream().map(BigDecimal::valueOf).toList());
    }

    public static FigureRow of(FrameSizes.Statistic statistic, List<FrameSizes> frames) {
        List<BigDecimal> values =
                frames.stream().map(sizes -> sizes.get(statistic)).toList();
        return new FigureRow(statistic.key(), statistic.label(), Group.FRAMES, values);
    }
}
