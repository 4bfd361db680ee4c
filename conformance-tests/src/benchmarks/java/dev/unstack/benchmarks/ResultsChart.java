package dev.unstack.benchmarks;

import dev.unstack.translator.code.Level;
import dev.unstack.verifier.measure.Metric;
import java.awt.Color;
import java.io.IOException;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.style.Styler;

/** The bar chart of docs/results.md: the change in each figure at each level, beside the study's. */
final class ResultsChart {
    private static final List<Color> COLOURS =
            List.of(new Color(0xA6CEE3), new Color(0x1F78B4), new Color(0x08306B), new Color(0xE69F00));

    private ResultsChart() {}

    static byte[] png(List<Metric> metrics, ToDoubleBiFunction<Level, Metric> change) throws IOException {
        CategoryChart chart = new CategoryChart(1250, 460);
        chart.setTitle("Register code against stack code (lower is better)");
        chart.setYAxisTitle("change, %");
        chart.getStyler()
                .setPlotGridVerticalLinesVisible(false)
                .setChartBackgroundColor(Color.WHITE)
                .setLegendPosition(Styler.LegendPosition.InsideNE)
                .setSeriesColors(COLOURS.toArray(Color[]::new));
        List<String> labels = metrics.stream().map(Metric::label).toList();
        for (Level level : Level.values()) {
            chart.addSeries(
                    level.flag(),
                    labels,
                    metrics.stream()
                            .map(metric -> change.applyAsDouble(level, metric))
                            .toList());
        }
        chart.addSeries(
                Study.NAME, labels, metrics.stream().map(Study.CHANGE::get).toList());
        return BitmapEncoder.getBitmapBytes(chart, BitmapEncoder.BitmapFormat.PNG);
    }
}
