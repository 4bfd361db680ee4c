package dev.unstack.benchmarks.results;

import static dev.unstack.verifier.measure.Metric.CODE_BYTES;
import static dev.unstack.verifier.measure.Metric.INSTRUCTIONS;

import dev.unstack.translator.code.Level;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.knowm.xchart.AnnotationText;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The charts of docs/results.md, as PNG files. */
record Charts(Results results) {
    private static final Map<Level, Color> COLOURS =
            Map.of(Level.O1, new Color(0x0072B2), Level.O2, new Color(0xD55E00));
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 14);

    /** Where a name stands from its point, in the units of the axes. */
    private record Offset(double right, double up) {}

    private static final Offset ABOVE = new Offset(0, 2.8);

    /** These lie too close to {@code two-address} to have their names above them. */
    private static final Map<String, Offset> CROWDED =
            Map.of(Results.REGISTER, new Offset(0, -2.8), "register-16", new Offset(6, 0));

    /** Every machine, by its executed instructions against the size of its code. */
    byte[] machines() throws IOException {
        XYChart chart = newChart("Code bytes, for 100 bytes of bytecode");
        chart.getStyler().setDefaultSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
        chart.getStyler().setYAxisMax(105.0).setPlotContentSize(0.86);
        chart.addSeries("bytecode", List.of(100), List.of(100)).setMarkerColor(Color.BLACK);
        chart.addAnnotation(new AnnotationText(Results.STACK, 100, 100 + ABOVE.up(), false));
        for (Level level : Results.LEVELS) {
            List<Double> sizes = Tables.MACHINES.stream()
                    .map(machine -> results.meanRelative(level, machine, CODE_BYTES))
                    .toList();
            List<Double> counts = Tables.MACHINES.stream()
                    .map(machine -> results.meanRelative(level, machine, INSTRUCTIONS))
                    .toList();
            chart.addSeries(level.flag(), sizes, counts).setMarkerColor(COLOURS.get(level));
            for (int i = 0; i < sizes.size(); i++) {
                String machine = Tables.MACHINES.get(i);
                Offset offset = CROWDED.getOrDefault(machine, ABOVE);
                chart.addAnnotation(
                        new AnnotationText(machine, sizes.get(i) + offset.right(), counts.get(i) + offset.up(), false));
            }
        }
        return BitmapEncoder.getBitmapBytes(chart, BitmapEncoder.BitmapFormat.PNG);
    }

    /** The executed instructions of {@code register-K} against K, above those with no limit. */
    byte[] registerCounts() throws IOException {
        XYChart chart = newChart("K, the number of registers");
        // XChart's own logarithmic axis has ticks only at powers of ten.
        List<Double> places = Results.REGISTER_COUNTS.stream()
                .map(count -> Math.log(count) / Math.log(2))
                .toList();
        chart.getStyler().setxAxisTickLabelsFormattingFunction(place -> String.valueOf(Math.round(Math.pow(2, place))));
        chart.getStyler().setXAxisTickMarkSpacingHint(200);
        for (Level level : Results.LEVELS) {
            List<Double> counts = Results.REGISTER_COUNTS.stream()
                    .map(count -> results.meanRelative(level, Results.withRegisters(count), INSTRUCTIONS))
                    .toList();
            Color colour = COLOURS.get(level);
            chart.addSeries("register-K " + level.flag(), places, counts)
                    .setMarkerColor(colour)
                    .setLineColor(colour);
            double unlimited = results.meanRelative(level, Results.REGISTER, INSTRUCTIONS);
            chart.addSeries(
                            "no limit " + level.flag(),
                            places,
                            places.stream().map(place -> unlimited).toList())
                    .setMarker(SeriesMarkers.NONE)
                    .setLineColor(colour)
                    .setLineStyle(SeriesLines.DASH_DASH);
        }
        return BitmapEncoder.getBitmapBytes(chart, BitmapEncoder.BitmapFormat.PNG);
    }

    private static XYChart newChart(String across) {
        XYChart chart = new XYChart(960, 600);
        chart.setXAxisTitle(across);
        chart.setYAxisTitle("Executed instructions, for 100 bytecodes");
        chart.getStyler()
                .setPlotGridLinesColor(new Color(0xE4E4E4))
                .setAxisTickLabelsFont(FONT)
                .setChartBackgroundColor(Color.WHITE)
                .setLegendPosition(Styler.LegendPosition.InsideNE)
                .setLegendFont(FONT)
                .setAnnotationTextFont(FONT)
                .setMarkerSize(11);
        return chart;
    }
}
